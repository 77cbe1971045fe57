/** The path over the ground as GPX and KML. Internal. */
@NullMarked
package dev.plumbline.protocol.track;

import org.jspecify.annotations.NullMarked;
