<?xml version="1.0" encoding="utf-8"?>
<XML>
  <Seed ID="hare1" ConfigID="Hare" X="25" Z="-6"/>
  <Seed ID="hare2" ConfigID="Hare" X="-30" Z="20"/>
  <Seed ID="sage1" ConfigID="Sage" X="1" Z="-1"/>
  <Seed ID="sage2" ConfigID="Sage" X="60" Z="45"/>
  <Seed ID="sage3" ConfigID="Sage" X="-28" Z="-22"/>
  <Seed ID="road" ConfigID="RoadToTown" X="0" Z="7"/>
  <Seed ID="door" ConfigID="CryptDoor" X="30" Z="-24"/>

  <Seed ConfigID="Boar" X="-37" Z="-24"/>
  <Seed ConfigID="Boar" X="-32" Z="5"/>
  <Seed ConfigID="Boar" X="-24" Z="3"/>
  <Seed ConfigID="Boar" X="-23" Z="38"/>
  <Seed ConfigID="Boar" X="-20" Z="-34"/>
  <Seed ConfigID="Boar" X="-14" Z="3"/>
  <Seed ConfigID="Boar" X="-13" Z="38"/>
  <Seed ConfigID="Boar" X="-11" Z="-29"/>
  <Seed ConfigID="Boar" X="-10" Z="-12"/>
  <Seed ConfigID="Boar" X="-10" Z="23"/>
  <Seed ConfigID="Boar" X="-8" Z="-38"/>
  <Seed ConfigID="Boar" X="-7" Z="-20"/>
  <Seed ConfigID="Boar" X="-1" Z="36"/>
  <Seed ConfigID="Boar" X="0" Z="-40"/>
  <Seed ConfigID="Boar" X="0" Z="21"/>
  <Seed ConfigID="Boar" X="10" Z="-29"/>
  <Seed ConfigID="Boar" X="17" Z="37"/>
  <Seed ConfigID="Boar" X="19" Z="18"/>
  <Seed ConfigID="Boar" X="29" Z="25"/>
  <Seed ConfigID="Boar" X="44" Z="-3"/>
  <Seed ConfigID="Wolf" X="-73" Z="-31"/>
  <Seed ConfigID="Wolf" X="-73" Z="5"/>
  <Seed ConfigID="Wolf" X="-46" Z="50"/>
  <Seed ConfigID="Wolf" X="-44" Z="65"/>
  <Seed ConfigID="Wolf" X="-24" Z="73"/>
  <Seed ConfigID="Wolf" X="-8" Z="64"/>
  <Seed ConfigID="Wolf" X="4" Z="55"/>
  <Seed ConfigID="Wolf" X="6" Z="65"/>
  <Seed ConfigID="Wolf" X="13" Z="-40"/>
  <Seed ConfigID="Wolf" X="15" Z="-51"/>
  <Seed ConfigID="Wolf" X="26" Z="-38"/>
  <Seed ConfigID="Wolf" X="36" Z="-53"/>
  <Seed ConfigID="Wolf" X="38" Z="39"/>
  <Seed ConfigID="Wolf" X="48" Z="34"/>
  <Seed ConfigID="Wolf" X="49" Z="60"/>
  <Seed ConfigID="Wolf" X="52" Z="12"/>

  <Seed ConfigID="WallAlongX" X="30" Z="-30"/>
  <Seed ConfigID="WallAlongZ" X="37" Z="-23"/>
  <Seed ConfigID="WallAlongX" X="-18" Z="14"/>
  <Seed ConfigID="Rock" X="-71" Z="-10"/>
  <Seed ConfigID="Rock" X="-55" Z="-45"/>
  <Seed ConfigID="Rock" X="-55" Z="29"/>
  <Seed ConfigID="Rock" X="-30" Z="48"/>
  <Seed ConfigID="Rock" X="-27" Z="64"/>
  <Seed ConfigID="Rock" X="21" Z="9"/>
  <Seed ConfigID="Rock" X="41" Z="28"/>
  <Seed ConfigID="Rock" X="51" Z="-18"/>
  <Seed ConfigID="Rock" X="52" Z="72"/>
  <Seed ConfigID="Rock" X="55" Z="28"/>
  <Seed ConfigID="Rock" X="60" Z="-52"/>
  <Seed ConfigID="Rock" X="63" Z="61"/>
  <Seed ConfigID="Tree" X="-74" Z="67"/>
  <Seed ConfigID="Tree" X="-70" Z="60"/>
  <Seed ConfigID="Tree" X="-65" Z="-20"/>
  <Seed ConfigID="Tree" X="-57" Z="2"/>
  <Seed ConfigID="Tree" X="-57" Z="43"/>
  <Seed ConfigID="Tree" X="-53" Z="-34"/>
  <Seed ConfigID="Tree" X="-51" Z="-8"/>
  <Seed ConfigID="Tree" X="-50" Z="-22"/>
  <Seed ConfigID="Tree" X="-45" Z="-71"/>
  <Seed ConfigID="Tree" X="-41" Z="-62"/>
  <Seed ConfigID="Tree" X="-36" Z="-13"/>
  <Seed ConfigID="Tree" X="-36" Z="32"/>
  <Seed ConfigID="Tree" X="-35" Z="56"/>
  <Seed ConfigID="Tree" X="-31" Z="-33"/>
  <Seed ConfigID="Tree" X="-26" Z="-47"/>
  <Seed ConfigID="Tree" X="-9" Z="74"/>
  <Seed ConfigID="Tree" X="-5" Z="-59"/>
  <Seed ConfigID="Tree" X="-3" Z="-70"/>
  <Seed ConfigID="Tree" X="-1" Z="-30"/>
  <Seed ConfigID="Tree" X="14" Z="5"/>
  <Seed ConfigID="Tree" X="19" Z="29"/>
  <Seed ConfigID="Tree" X="25" Z="-67"/>
  <Seed ConfigID="Tree" X="26" Z="63"/>
  <Seed ConfigID="Tree" X="34" Z="-67"/>
  <Seed ConfigID="Tree" X="43" Z="69"/>
  <Seed ConfigID="Tree" X="48" Z="-58"/>
  <Seed ConfigID="Tree" X="63" Z="-7"/>
  <Seed ConfigID="Tree" X="67" Z="-72"/>
  <Seed ConfigID="Tree" X="69" Z="19"/>
  <Seed ConfigID="Tree" X="74" Z="66"/>
</XML>
