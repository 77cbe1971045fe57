/** Attitude for FlightGear's generic protocol. Internal. */
@NullMarked
package dev.plumbline.protocol.flightgear;

import org.jspecify.annotations.NullMarked;
