<XML>
  <Properties>
    <Property Id="Gold" Type="int" Private="1" Save="1" Min="0"/>
    <Property Id="Deeds" Type="int" Private="1" Save="1"/>
  </Properties>
</XML>
