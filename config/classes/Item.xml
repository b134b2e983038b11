<?xml version="1.0" encoding="utf-8"?>
<XML>
  <Properties>
    <Property Id="Name" Type="string"/>
    <Property Id="Price" Type="int" Min="0" Desc="Merchants pay half."/>
    <Property Id="SoldBy" Type="string" Ref="1"/>
    <Property Id="Slot" Type="string" Desc="Of all the items with one Slot, one may be worn."/>
    <Property Id="Attack" Type="int" Min="0"/>
    <Property Id="Defence" Type="int" Min="0"/>
    <Property Id="Heals" Type="int" Min="0"/>
    <Property Id="Pet" Type="string" Ref="1" Desc="Using it calls this pet."/>
  </Properties>
</XML>
