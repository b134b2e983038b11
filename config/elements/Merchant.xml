<?xml version="1.0" encoding="utf-8"?>
<XML>
  <Object Id="Grocer" Name="Grocer"/>
  <Object Id="Smith" Name="Smith"/>
</XML>
