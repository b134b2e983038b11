<?xml version="1.0" encoding="utf-8"?>
<XML>
  <Object Id="Hen" Name="Hen" Speed="1.5"/>
  <Object Id="Hare" Name="Hare" Speed="4"/>
</XML>
