<?xml version="1.0" encoding="utf-8"?>
<XML>
  <Seed ID="hare1" ConfigID="Hare" X="25" Z="-10"/>
  <Seed ID="hare2" ConfigID="Hare" X="-30" Z="20"/>
  <Seed ID="sage1" ConfigID="Sage" X="1" Z="-1"/>
  <Seed ID="sage2" ConfigID="Sage" X="60" Z="45"/>
</XML>
