/** Motions whose attitude is known exactly, and a chip's errors on top. Internal. */
@NullMarked
package dev.plumbline.simulation;

import org.jspecify.annotations.NullMarked;
