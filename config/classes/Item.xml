<?xml version="1.0" encoding="utf-8"?>
<XML>
  <Properties>
    <Property Id="Name" Type="string"/>
    <Property Id="Price" Type="int" Min="0"/>
  </Properties>
</XML>
