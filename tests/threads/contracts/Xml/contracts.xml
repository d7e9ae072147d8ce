<?xml version="1.0" encoding="UTF-8"?>
<concutest>
  <threadcheck:def>
    <invariant>
      <name type="only" value="main"/>
      <colour type="only" value="red"/> <!-- Warning: but no `colour`. -->
    </invariant>
    <method name="java.util.List" sig="add(Ljava/lang/Object;)Z"/>
    <class name="java.util.BitSet"/>
    <class name="java.util.Missing"/> <!-- Warning: There is no class `java.util.Missing`. -->
  </threadcheck:def>
</concutest>
