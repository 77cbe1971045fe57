/** Euler angles from plain numbers, for both the immutable rotations and the mutable ones. Internal. */
@NullMarked
package dev.plumbline.geometry.euler;

import org.jspecify.annotations.NullMarked;
