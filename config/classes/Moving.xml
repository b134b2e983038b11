<?xml version="1.0" encoding="utf-8"?>
<XML>
  <Properties>
    <Property Id="Rotation" Type="vector3" Public="1" Precision="1" Desc="In degrees."/>
    <Property Id="Speed" Type="float" Private="1" Default="6" Min="0" Desc="In metres a second."/>
  </Properties>
</XML>
