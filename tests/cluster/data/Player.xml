<XML>
  <Properties>
    <Property Id="Name" Type="string" Public="1"/>
    <Property Id="Position" Type="vector3" Public="1" Cache="1" Precision="0.01"/>
    <Property Id="Speed" Type="float" Default="5"/>
    <Property Id="Gold" Type="int" Private="1" Save="1" Min="0"/>
    <Property Id="Births" Type="int" Private="1" Save="1"/>
    <Property Id="Departures" Type="int" Save="1"/>
    <Property Id="Bribes" Type="int"/>
    <Property Id="Mood" Type="string" Private="1" Cache="1" Default="calm"/>
    <Property Id="Motto" Type="string" Public="1" Save="1" Upload="1" MaxLength="40"/>
    <Property Id="Zoom" Type="float" Private="1" Upload="1" Min="0" Max="2"/>
    <Property Id="Suspicion" Type="string" Save="1"/>
  </Properties>
  <Records>
    <Record Id="Hotbar" Row="4" Private="1" Save="1" Upload="1">
      <Col Tag="Pet" Type="string" Ref="1"/>
      <Col Tag="Key" Type="int"/>
    </Record>
    <Record Id="Quests" Row="4" Private="1" Save="1">
      <Col Tag="Step" Type="int"/>
    </Record>
    <Record Id="Cooldowns" Row="4" Private="1" Cache="1">
      <Col Tag="Until" Type="int"/>
    </Record>
  </Records>
</XML>
