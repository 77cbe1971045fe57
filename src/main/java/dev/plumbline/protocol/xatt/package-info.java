/** The attitude datagram that flight apps take from simulators. Internal. */
@NullMarked
package dev.plumbline.protocol.xatt;

import org.jspecify.annotations.NullMarked;
