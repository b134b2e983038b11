<XML>
  <Game Rules="lanterns" PlayerClass="Keeper" StartScene="Harbour"/>
  <Class Id="Scene" Path="Scene.xml" InstancePath="Scenes.xml"/>
  <Class Id="Keeper" Path="Keeper.xml"/>
</XML>
