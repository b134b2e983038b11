<?xml version="1.0" encoding="utf-8"?>
<XML>
  <Object Id="House" Name="House" Solid="10,6,8"/>
  <Object Id="Well" Name="Well" Solid="2,3,2"/>
  <Object Id="Tree" Name="Tree" Solid="1.5,6,1.5"/>
  <Object Id="Rock" Name="Rock" Solid="4,3,3"/>
  <Object Id="Pillar" Name="Pillar" Solid="2,4,2"/>
  <Object Id="WallAlongX" Name="Wall" Solid="12,3,1"/>
  <Object Id="WallAlongZ" Name="Wall" Solid="1,3,12"/>
</XML>
