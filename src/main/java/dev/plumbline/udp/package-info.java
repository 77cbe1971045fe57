/** The sockets that carry attitude to displays. Internal. */
@NullMarked
package dev.plumbline.udp;

import org.jspecify.annotations.NullMarked;
