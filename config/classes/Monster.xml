<?xml version="1.0" encoding="utf-8"?>
<XML>
  <Includes>
    <Include Id="classes/Moving.xml"/>
    <Include Id="classes/Fighting.xml"/>
  </Includes>
  <Properties>
    <Property Id="Sight" Type="float" Min="0" Desc="It attacks players this near; 0 only hits back."/>
    <Property Id="Respawn" Type="float" Min="0" Desc="Seconds from death to return; 0 is never."/>
    <Property Id="Experience" Type="int" Min="0"/>
    <Property Id="Bounty" Type="int" Min="0" Desc="The gold in its loot."/>
    <Property Id="Drop" Type="string" Ref="1"/>
    <Property Id="DropChance" Type="float" Default="1" Min="0" Max="1"/>
    <Property Id="Killer" Type="object" Force="1" Desc="Set as it dies."/>
  </Properties>
  <Components>
    <Component Id="Hunt"/>
  </Components>
</XML>
