/** Attitude as CSV. Internal. */
@NullMarked
package dev.plumbline.protocol.csv;

import org.jspecify.annotations.NullMarked;
