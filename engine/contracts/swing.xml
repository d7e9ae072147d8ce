<?xml version="1.0" encoding="UTF-8"?>
<!--
  Swing's rule: once a window has been packed or shown, components and their models change only on the event thread.
  repaint, revalidate and adding a listener are safe anywhere, and so is the usual end of main, which places and shows a frame.
-->
<concutest>
  <threadcheck:def>
    <invariant>
      <eventThread type="afterRealized"/>
    </invariant>

    <method name="javax.swing.JComponent" sig="set*"/>
    <method name="javax.swing.JComponent" sig="add(*"/>
    <method name="javax.swing.JComponent" sig="remove(*"/>
    <method name="javax.swing.JComponent" sig="removeAll*"/>
    <method name="javax.swing.JComponent" sig="paintImmediately(*"/>
    <method name="javax.swing.AbstractButton" sig="doClick(*"/>
    <method name="javax.swing.JComboBox" sig="*Item(Ljava/lang/Object;)V"/>
    <method name="javax.swing.JComboBox" sig="*ItemAt(*)V"/>
    <method name="javax.swing.JList" sig="clearSelection()V"/>
    <method name="javax.swing.JTable" sig="clearSelection()V"/>
    <method name="javax.swing.JTabbedPane" sig="*Tab(*)V"/>
    <method name="javax.swing.JTextArea" sig="append(*"/>
    <method name="javax.swing.JTextArea" sig="insert(*"/>
    <method name="javax.swing.text.JTextComponent" sig="replace*"/>
    <method name="javax.swing.text.JTextComponent" sig="select*"/>

    <method name="javax.swing.DefaultListModel" sig="add(*"/>
    <method name="javax.swing.DefaultListModel" sig="addAll(*"/>
    <method name="javax.swing.DefaultListModel" sig="addElement(*"/>
    <method name="javax.swing.DefaultListModel" sig="clear()V"/>
    <method name="javax.swing.DefaultListModel" sig="insertElementAt(*"/>
    <method name="javax.swing.DefaultListModel" sig="remove(*"/>
    <method name="javax.swing.DefaultListModel" sig="remove*Element*"/>
    <method name="javax.swing.DefaultListModel" sig="set*"/>
    <method name="javax.swing.DefaultComboBoxModel" sig="*Element*)V"/>
    <method name="javax.swing.table.AbstractTableModel" sig="fireTable*"/>
    <method name="javax.swing.table.DefaultTableModel" sig="*Row(*)V"/>
    <method name="javax.swing.table.DefaultTableModel" sig="addColumn(*"/>
    <method name="javax.swing.table.DefaultTableModel" sig="set*"/>
  </threadcheck:def>
</concutest>
