<?xml version="1.0" encoding="utf-8"?>
<XML>
  <Includes>
    <Include Id="classes/Moving.xml"/>
  </Includes>
  <Components>
    <Component Id="Wander"/>
  </Components>
</XML>
