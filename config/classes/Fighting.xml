<?xml version="1.0" encoding="utf-8"?>
<XML>
  <Properties>
    <Property Id="Health" Type="int" Public="1" Cache="1" Default="100" Min="0"/>
    <Property Id="MaxHealth" Type="int" Public="1" Default="100" Min="1"/>
    <Property Id="Attack" Type="int" Private="1" Default="8" Min="0"/>
    <Property Id="Defence" Type="int" Private="1" Min="0"/>
    <Property Id="Cooldown" Type="float" Private="1" Default="0.8" Min="0"
              Desc="Seconds between blows."/>
    <Property Id="ReadyAt" Type="float" Desc="When it may strike again, on this game's clock."/>
    <Property Id="Foe" Type="object" Force="1" Desc="Set with each blow, to whoever took it."/>
  </Properties>
</XML>
