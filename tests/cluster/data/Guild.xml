<XML>
  <Properties>
    <Property Id="Name" Type="string"/>
    <Property Id="Gold" Type="int" Save="1" Min="0"/>
    <Property Id="Mood" Type="string" Cache="1"/>
  </Properties>
</XML>
