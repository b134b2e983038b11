<?xml version="1.0" encoding="utf-8"?>
<XML>
  <Object Id="Sack" Name="Loot"/>
</XML>
