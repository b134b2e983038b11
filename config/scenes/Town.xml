<?xml version="1.0" encoding="utf-8"?>
<XML>
  <Seed ID="hen1" ConfigID="Hen" X="10" Z="6"/>
  <Seed ID="hen2" ConfigID="Hen" X="-12" Z="9"/>
  <Seed ID="mint1" ConfigID="Mint" X="1" Z="1"/>
  <Seed ID="mint2" ConfigID="Mint" X="-20" Z="14"/>
</XML>
