<?xml version="1.0"?>
<!-- FlightGear's generic protocol for Plumbline's flightgear:// target. docs/displays.md says how to use it. -->
<PropertyList>
  <generic>
    <input>
      <var_separator>,</var_separator>
      <line_separator>newline</line_separator>
      <chunk>
        <name>Roll, right wing down</name>
        <node>/orientation/roll-deg</node>
        <type>float</type>
      </chunk>
      <chunk>
        <name>Pitch, nose up</name>
        <node>/orientation/pitch-deg</node>
        <type>float</type>
      </chunk>
      <chunk>
        <name>Heading</name>
        <node>/orientation/heading-deg</node>
        <type>float</type>
      </chunk>
    </input>
  </generic>
</PropertyList>
