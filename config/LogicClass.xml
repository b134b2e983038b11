<?xml version="1.0" encoding="utf-8"?>
<XML>
  <Game Rules="demo" PlayerClass="Player" StartScene="Town"/>

  <Class Id="Item" Path="classes/Item.xml" InstancePath="elements/Item.xml"/>
  <Class Id="Scene" Path="classes/Scene.xml" InstancePath="elements/Scene.xml"/>

  <Class Id="Thing" Path="classes/Thing.xml">
    <Class Id="Player" Path="classes/Player.xml"/>
    <Class Id="Dog" Path="classes/Dog.xml" InstancePath="elements/Dog.xml"/>
    <Class Id="Critter" Path="classes/Critter.xml" InstancePath="elements/Critter.xml"/>
    <Class Id="Monster" Path="classes/Monster.xml" InstancePath="elements/Monster.xml"/>
    <Class Id="Merchant" InstancePath="elements/Merchant.xml"/>
    <Class Id="Herb" Path="classes/Herb.xml" InstancePath="elements/Herb.xml"/>
    <Class Id="Loot" Path="classes/Loot.xml" InstancePath="elements/Loot.xml"/>
    <Class Id="Portal" Path="classes/Portal.xml" InstancePath="elements/Portal.xml"/>
    <Class Id="Obstacle" Path="classes/Obstacle.xml" InstancePath="elements/Obstacle.xml"/>
  </Class>
</XML>
