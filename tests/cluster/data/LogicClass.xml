<XML>
  <Game Rules="probe" StartScene="Town"/>
  <Class Id="Player" Path="Player.xml"/>
  <Class Id="Pet" Path="Pet.xml" InstancePath="Pets.xml"/>
  <Class Id="Guild" Path="Guild.xml"/>
  <Class Id="Scene" Path="Scene.xml" InstancePath="Scenes.xml"/>
</XML>
