<?xml version="1.0" encoding="utf-8"?>
<XML>
  <Properties>
    <Property Id="Name" Type="string" Public="1"/>
    <Property Id="Position" Type="vector3" Public="1" Cache="1" Precision="0.01"/>
    <Property Id="Level" Type="int" Public="1" Save="1" Default="1" Min="1"/>
    <Property Id="Gold" Type="int" Private="1" Save="1" Default="100" Min="0"/>
    <Property Id="Visits" Type="int" Private="1" Save="1"/>
  </Properties>
</XML>
