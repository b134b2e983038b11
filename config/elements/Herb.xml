<?xml version="1.0" encoding="utf-8"?>
<XML>
  <Object Id="Mint" Name="Mint" Yield="MintLeaf" Experience="40"/>
  <Object Id="Sage" Name="Sage" Yield="SageLeaf" Experience="120"/>
</XML>
