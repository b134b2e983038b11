<?xml version="1.0" encoding="utf-8"?>
<XML>
  <Seed ID="hen1" ConfigID="Hen" X="10" Z="6"/>
  <Seed ID="hen2" ConfigID="Hen" X="-12" Z="9"/>
  <Seed ID="hen3" ConfigID="Hen" X="-6" Z="-10"/>
  <Seed ID="mint1" ConfigID="Mint" X="1" Z="1"/>
  <Seed ID="mint2" ConfigID="Mint" X="-20" Z="3"/>
  <Seed ID="grocer" ConfigID="Grocer" X="-9" Z="7"/>
  <Seed ID="smith" ConfigID="Smith" X="9" Z="8"/>
  <Seed ID="road" ConfigID="RoadToField" X="0" Z="-15"/>

  <Seed ConfigID="Well" X="-7" Z="-5"/>
  <Seed ConfigID="House" X="-11" Z="15"/>
  <Seed ConfigID="House" X="11" Z="16"/>
  <Seed ConfigID="House" X="-25" Z="-6"/>
  <Seed ConfigID="House" X="25" Z="-4"/>
  <Seed ConfigID="House" X="-17" Z="-21"/>
  <Seed ConfigID="House" X="18" Z="-20"/>
  <Seed ConfigID="House" X="0" Z="30"/>
  <Seed ConfigID="House" X="-29" Z="22"/>
  <Seed ConfigID="House" X="30" Z="24"/>
  <Seed ConfigID="Tree" X="-20" Z="10"/>
  <Seed ConfigID="Tree" X="21" Z="9"/>
  <Seed ConfigID="Tree" X="-7" Z="-24"/>
  <Seed ConfigID="Tree" X="7" Z="-26"/>
  <Seed ConfigID="Tree" X="-35" Z="6"/>
  <Seed ConfigID="Tree" X="36" Z="10"/>
  <Seed ConfigID="Tree" X="-13" Z="29"/>
  <Seed ConfigID="Tree" X="14" Z="31"/>
  <Seed ConfigID="Tree" X="-32" Z="-25"/>
  <Seed ConfigID="Tree" X="33" Z="-28"/>
  <Seed ConfigID="Tree" X="-20" Z="-36"/>
  <Seed ConfigID="Tree" X="19" Z="-37"/>
</XML>
