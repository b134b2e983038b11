<XML>
  <Properties>
    <Property Id="Width" Type="float" Default="200"/>
    <Property Id="ViewRadius" Type="float" Default="30"/>
  </Properties>
</XML>
