<XML>
  <Properties>
    <Property Id="Carats" Type="int" Public="1" Save="1"/>
  </Properties>
</XML>
