<?xml version="1.0" encoding="utf-8"?>
<XML>
  <Object Id="Bread" Name="Bread" Price="2" SoldBy="Grocer" Heals="25"/>
  <Object Id="Potion" Name="Healing potion" Price="12" SoldBy="Grocer" Heals="120"/>
  <Object Id="Whistle" Name="Dog whistle" Price="30" SoldBy="Grocer" Pet="Puppy"/>
  <Object Id="Dagger" Name="Dagger" Price="40" SoldBy="Smith" Slot="weapon" Attack="6"/>
  <Object Id="Sword" Name="Sword" Price="220" SoldBy="Smith" Slot="weapon" Attack="14"/>
  <Object Id="Jerkin" Name="Leather jerkin" Price="60" SoldBy="Smith" Slot="armour" Defence="2"/>
  <Object Id="Mail" Name="Mail shirt" Price="300" SoldBy="Smith" Slot="armour" Defence="5"/>
  <Object Id="WightBlade" Name="Wight's blade" Price="600" Slot="weapon" Attack="22"/>
  <Object Id="MintLeaf" Name="Mint leaf" Price="3" Heals="10"/>
  <Object Id="SageLeaf" Name="Sage leaf" Price="8" Heals="20"/>
  <Object Id="Tusk" Name="Boar's tusk" Price="10"/>
  <Object Id="Pelt" Name="Wolf's pelt" Price="18"/>
  <Object Id="Bone" Name="Old bone" Price="24"/>
</XML>
