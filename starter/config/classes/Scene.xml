<?xml version="1.0" encoding="utf-8"?>
<XML>
  <Properties>
    <Property Id="Width" Type="float" Desc="Players stay in a cube of this side around the origin."/>
    <Property Id="FilePath" Type="string" Desc="The spawn file."/>
  </Properties>
</XML>
