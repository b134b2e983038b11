<?xml version="1.0" encoding="utf-8"?>
<XML>
  <Includes>
    <Include Id="classes/Moving.xml"/>
    <Include Id="classes/Fighting.xml"/>
  </Includes>
  <Properties>
    <Property Id="Level" Type="int" Public="1" Save="1" Default="1" Min="1"/>
    <Property Id="Experience" Type="int" Private="1" Save="1" Min="0"/>
    <Property Id="Gold" Type="int" Private="1" Save="1" Default="100" Min="0"/>
    <Property Id="Trades" Type="int" Private="1" Save="1" Min="0" Desc="How many it has made."/>
    <Property Id="Motto" Type="string" Public="1" Save="1" Upload="1" MaxLength="200"
              Desc="A line that the player writes, and everyone sees."/>
  </Properties>
  <Records>
    <Record Id="Bag" Row="24" Private="1" Save="1">
      <Col Tag="Item" Type="string" Ref="1"/>
      <Col Tag="Count" Type="int" Min="0"/>
      <Col Tag="Worn" Type="int" Min="0" Max="1"/>
    </Record>
  </Records>
</XML>
