<XML>
  <Properties>
    <Property Id="Width" Type="float"/>
  </Properties>
</XML>
