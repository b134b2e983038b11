<XML>
  <Properties>
    <Property Id="Hall" Type="string" Cache="1"/>
  </Properties>
</XML>
