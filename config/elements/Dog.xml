<?xml version="1.0" encoding="utf-8"?>
<XML>
  <Object Id="Puppy" Name="Dog" Position="-1,0,-0.8" Attack="3"/>
</XML>
