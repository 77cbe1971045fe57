/** MAVLink 1 and 2. Internal. */
@NullMarked
package dev.plumbline.protocol.mavlink;

import org.jspecify.annotations.NullMarked;
