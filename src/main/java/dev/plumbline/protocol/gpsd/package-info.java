/** gpsd's JSON reports, as its manual page gpsd_json(5) specifies them. Internal. */
@NullMarked
package dev.plumbline.protocol.gpsd;

import org.jspecify.annotations.NullMarked;
