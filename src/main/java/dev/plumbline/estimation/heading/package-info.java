/** Finds north, downstream of the bank, so that no magnetic disturbance can touch tilt. */
@NullMarked
package dev.plumbline.estimation.heading;

import org.jspecify.annotations.NullMarked;
