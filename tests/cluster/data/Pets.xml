<XML>
  <Object Id="Dog" Tricks="1"/>
</XML>
