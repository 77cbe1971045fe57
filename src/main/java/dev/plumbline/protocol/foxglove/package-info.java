/** Attitude and position as an MCAP file for Foxglove. Internal. */
@NullMarked
package dev.plumbline.protocol.foxglove;

import org.jspecify.annotations.NullMarked;
