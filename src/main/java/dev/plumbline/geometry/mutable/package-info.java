/** The rotation arithmetic itself, in place and without allocation, for the per-sample path. Internal. */
@NullMarked
package dev.plumbline.geometry.mutable;

import org.jspecify.annotations.NullMarked;
