<?xml version="1.0" encoding="utf-8"?>
<XML>
  <Properties>
    <Property Id="Width" Type="float" Desc="Players stay in a cube of this side around the origin."/>
    <Property Id="ViewRadius" Type="float" Default="50"/>
    <Property Id="Entry" Type="vector3" Desc="Where players arrive."/>
    <Property Id="FilePath" Type="string" Desc="The spawn file."/>
    <Property Id="SceneType" Type="string" Desc="A scene type that the rules define."/>
  </Properties>
</XML>
