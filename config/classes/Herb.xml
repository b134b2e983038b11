<?xml version="1.0" encoding="utf-8"?>
<XML>
  <Properties>
    <Property Id="Yield" Type="string" Ref="1" Desc="The item that gathering it gives."/>
    <Property Id="Experience" Type="int" Min="0"/>
  </Properties>
</XML>
