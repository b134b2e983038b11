<XML>
  <Properties>
    <Property Id="Width" Type="float" Default="1000"/>
    <Property Id="Entry" Type="vector3"/>
    <Property Id="Gold" Type="int" Save="1"/>
  </Properties>
</XML>
