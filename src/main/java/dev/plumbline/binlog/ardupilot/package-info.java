/** ArduPilot's DataFlash logs, binary and text. */
@NullMarked
package dev.plumbline.binlog.ardupilot;

import org.jspecify.annotations.NullMarked;
