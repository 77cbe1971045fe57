/** Deltas for a Signal K server. Internal. */
@NullMarked
package dev.plumbline.protocol.signalk;

import org.jspecify.annotations.NullMarked;
