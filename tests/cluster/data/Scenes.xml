<XML>
  <Object Id="Town"/>
  <Object Id="Field" Entry="7,0,7"/>
  <Object Id="Cave" Entry="3,0,3" Width="20"/>
</XML>
