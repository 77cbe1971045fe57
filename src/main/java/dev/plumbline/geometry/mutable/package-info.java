/** Vectors, quaternions, matrices and Euler angles that are changed in place, for the path that allocates nothing. */
@NullMarked
package dev.plumbline.geometry.mutable;

import org.jspecify.annotations.NullMarked;
