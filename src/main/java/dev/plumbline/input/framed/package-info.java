/** Reads binary streams of short frames: the wire protocol, MAVLink and WitMotion. */
@NullMarked
package dev.plumbline.input.framed;

import org.jspecify.annotations.NullMarked;
