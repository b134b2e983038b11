<XML>
  <Properties>
    <Property Id="Width" Type="float" Default="1000"/>
    <Property Id="Entry" Type="vector3"/>
  </Properties>
</XML>
