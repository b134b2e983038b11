<?xml version="1.0" encoding="utf-8"?>
<!-- The defaults, but for Pages; docs/settings.md explains each. The environment overrides this file:
     <Gate Port="..."> is THRONG_GATE_PORT. -->
<XML>
  <Log Level="info"/>

  <!-- Empty means SQLite, in the data folder. Give URLs with passwords in the environment. -->
  <Store Mysql="" Redis=""/>

  <!-- Set these, then the two Binds and Advertise, to let the public in. -->
  <Tls Certificate="" Key=""/>

  <Login Bind="127.0.0.1" Port="7000" Pages="@sample"/>
  <World Bind="127.0.0.1" Host="127.0.0.1" Port="7001"/>
  <Gate Bind="127.0.0.1" Port="7003" Advertise="127.0.0.1"/>
  <Game Bind="127.0.0.1" TickRate="20"/>
</XML>
