<XML>
  <Object Id="Harbour" Width="100"/>
</XML>
