/** Reads a GNSS receiver that has a port of its own. */
@NullMarked
package dev.plumbline.input.gnss;

import org.jspecify.annotations.NullMarked;
