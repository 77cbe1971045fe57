/** Plumbline's own binary protocol, as {@code firmware-protocol/README.md} specifies it. Internal. */
@NullMarked
package dev.plumbline.protocol.wire;

import org.jspecify.annotations.NullMarked;
