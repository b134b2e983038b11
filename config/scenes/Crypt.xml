<?xml version="1.0" encoding="utf-8"?>
<XML>
  <Seed ID="stairs" ConfigID="CryptStairs" X="0" Z="-22"/>
  <Seed ConfigID="Skeleton" X="-10" Z="-3"/>
  <Seed ConfigID="Skeleton" X="11" Z="-2"/>
  <Seed ConfigID="Skeleton" X="-14" Z="13"/>
  <Seed ConfigID="Skeleton" X="15" Z="12"/>
  <Seed ID="wight" ConfigID="Wight" X="0" Z="19"/>

  <Seed ConfigID="WallAlongX" X="-13" Z="-11"/>
  <Seed ConfigID="WallAlongX" X="13" Z="-11"/>
  <Seed ConfigID="WallAlongX" X="0" Z="6"/>
  <Seed ConfigID="Pillar" X="-18" Z="-3"/>
  <Seed ConfigID="Pillar" X="-18" Z="6"/>
  <Seed ConfigID="Pillar" X="-18" Z="19"/>
  <Seed ConfigID="Pillar" X="18" Z="-3"/>
  <Seed ConfigID="Pillar" X="18" Z="6"/>
  <Seed ConfigID="Pillar" X="18" Z="19"/>
  <Seed ConfigID="Pillar" X="-7" Z="15"/>
  <Seed ConfigID="Pillar" X="7" Z="15"/>
</XML>
