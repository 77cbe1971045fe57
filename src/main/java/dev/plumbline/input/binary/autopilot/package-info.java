/** The logs of PX4 and ArduPilot. */
@NullMarked
package dev.plumbline.input.binary.autopilot;

import org.jspecify.annotations.NullMarked;
