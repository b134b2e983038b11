<XML>
  <Properties>
    <Property Id="Position" Type="vector3" Public="1"/>
    <Property Id="Tricks" Type="int" Public="1" Save="1"/>
    <Property Id="Hunger" Type="int" Private="1" Cache="1"/>
  </Properties>
</XML>
