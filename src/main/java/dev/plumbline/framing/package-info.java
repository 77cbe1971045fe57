/** The frames and checksums of the formats that are both read and written: the wire protocol, MAVLink, NMEA and recordings. */
@NullMarked
package dev.plumbline.framing;

import org.jspecify.annotations.NullMarked;
