<XML>
  <Object Id="Town"/>
  <Object Id="Field"/>
  <Object Id="Shore"/>
  <Object Id="Cave"/>
</XML>
