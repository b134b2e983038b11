<?xml version="1.0" encoding="utf-8"?>
<XML>
  <Properties>
    <Property Id="Name" Type="string" Public="1"/>
    <Property Id="Position" Type="vector3" Public="1" Cache="1" Precision="0.01"/>
  </Properties>
</XML>
