<?xml version="1.0" encoding="utf-8"?>
<XML>
  <Object Id="Town" Width="200" EntryWidth="4" FilePath="scenes/Town.xml"/>
  <Object Id="Field" Width="600" EntryWidth="4" FilePath="scenes/Field.xml"/>
</XML>
