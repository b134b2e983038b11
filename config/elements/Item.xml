<?xml version="1.0" encoding="utf-8"?>
<XML>
  <Object Id="Bread" Name="Bread" Price="2"/>
  <Object Id="MintLeaf" Name="Mint leaf" Price="3"/>
  <Object Id="SageLeaf" Name="Sage leaf" Price="8"/>
</XML>
