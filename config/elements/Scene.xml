<?xml version="1.0" encoding="utf-8"?>
<XML>
  <Object Id="Town" Width="90" EntryWidth="4" FilePath="scenes/Town.xml"/>
  <Object Id="Field" Width="160" EntryWidth="4" FilePath="scenes/Field.xml"/>
  <Object Id="Crypt" Width="50" Entry="0,0,-19" FilePath="scenes/Crypt.xml" SceneType="Dungeon"
          Dungeon="1"/>
</XML>
