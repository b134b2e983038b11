<XML>
  <Properties>
    <Property Id="Name" Type="string" Public="1"/>
    <Property Id="Position" Type="vector3" Public="1" Cache="1"/>
    <Property Id="Fame" Type="int" Public="1"/>
    <Property Id="Births" Type="int" Save="1"/>
  </Properties>
  <Records>
    <Record Id="Purse" Row="3" Private="1" Save="1">
      <Col Tag="Gold" Type="int"/>
    </Record>
  </Records>
</XML>
