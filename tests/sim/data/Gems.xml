<XML>
  <Object Id="Ruby" Carats="3"/>
</XML>
