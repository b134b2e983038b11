<?xml version="1.0" encoding="utf-8"?>
<XML>
  <Object Id="Boar" Name="Boar" Speed="3.5" Health="30" MaxHealth="30" Attack="4" Cooldown="1.5"
          Respawn="15" Experience="25" Bounty="4" Drop="Tusk" DropChance="0.7"/>
  <Object Id="Wolf" Name="Wolf" Speed="5" Health="55" MaxHealth="55" Attack="7" Cooldown="1.2"
          Sight="7" Respawn="20" Experience="50" Bounty="9" Drop="Pelt" DropChance="0.6"/>
  <Object Id="Skeleton" Name="Skeleton" Speed="3.5" Health="70" MaxHealth="70" Attack="8" Defence="2"
          Cooldown="1.4" Sight="8" Experience="80" Bounty="15" Drop="Bone"/>
  <Object Id="Wight" Name="Wight" Speed="3" Health="260" MaxHealth="260" Attack="15" Defence="4"
          Cooldown="1.8" Sight="9" Experience="400" Bounty="120" Drop="WightBlade" DropChance="0.5"/>
</XML>
