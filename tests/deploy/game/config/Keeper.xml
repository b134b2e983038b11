<XML>
  <Properties>
    <Property Id="Name" Type="string" Public="1" Save="1"/>
    <Property Id="Position" Type="vector3" Public="1" Cache="1"/>
    <Property Id="Speed" Type="float" Default="6"/>
    <Property Id="Lanterns" Type="int" Private="1" Save="1"/>
  </Properties>
</XML>
