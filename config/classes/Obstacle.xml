<?xml version="1.0" encoding="utf-8"?>
<XML>
  <Properties>
    <Property Id="Solid" Type="vector3" Public="1" Desc="The size of the box that it fills."/>
  </Properties>
</XML>
