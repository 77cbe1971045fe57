/** Finds north: from the compass and the Earth's field, from GNSS, or from a true heading that comes in. */
@NullMarked
package dev.plumbline.estimation.heading;

import org.jspecify.annotations.NullMarked;
