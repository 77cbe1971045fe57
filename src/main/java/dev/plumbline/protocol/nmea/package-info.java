/** NMEA 0183. Internal. */
@NullMarked
package dev.plumbline.protocol.nmea;

import org.jspecify.annotations.NullMarked;
