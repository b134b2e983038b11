<?xml version="1.0" encoding="utf-8"?>
<XML>
  <Properties>
    <Property Id="Owner" Type="object" Public="1" Desc="Nobody else may pick it up."/>
    <Property Id="Item" Type="string" Ref="1"/>
    <Property Id="Gold" Type="int" Min="0"/>
  </Properties>
</XML>
