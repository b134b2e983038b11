<?xml version="1.0" encoding="utf-8"?>
<XML>
  <Object Id="RoadToField" Name="To the field" Leads="Field"/>
  <Object Id="RoadToTown" Name="To town" Leads="Town"/>
  <Object Id="CryptDoor" Name="To the crypt" Leads="Crypt"/>
  <Object Id="CryptStairs" Name="To the field" Leads="Field" Arrival="26,0,-20"/>
</XML>
