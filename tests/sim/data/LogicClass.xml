<XML>
  <Game Rules="bank" StartScene="Town"/>
  <Class Id="Gem" Path="Gem.xml" InstancePath="Gems.xml"/>
  <Class Id="Holder" Path="Holder.xml">
    <Class Id="Player" Path="Player.xml"/>
    <Class Id="Guild" Path="Guild.xml"/>
    <Class Id="Scene" Path="Scene.xml" InstancePath="Scenes.xml"/>
  </Class>
</XML>
