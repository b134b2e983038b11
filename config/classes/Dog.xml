<?xml version="1.0" encoding="utf-8"?>
<XML>
  <Properties>
    <Property Id="Attack" Type="int" Private="1" Min="0"/>
    <Property Id="Kills" Type="int" Private="1" Save="1" Min="0" Desc="How many it has helped with."/>
  </Properties>
</XML>
