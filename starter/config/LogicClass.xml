<?xml version="1.0" encoding="utf-8"?>
<XML>
  <Game PlayerClass="Player" StartScene="Meadow"/>

  <Class Id="Scene" Path="classes/Scene.xml" InstancePath="elements/Scene.xml"/>
  <Class Id="Player" Path="classes/Player.xml"/>
</XML>
