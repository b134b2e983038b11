<?xml version="1.0" encoding="utf-8"?>
<XML>
  <Properties>
    <Property Id="Leads" Type="string" Public="1" Ref="1" Desc="The scene on the other side."/>
    <Property Id="Arrival" Type="vector3" Desc="Where it comes out; zero is that scene's entry."/>
  </Properties>
</XML>
