/** The Earth's magnetic field at a place and date, from the World Magnetic Model. Internal. */
@NullMarked
package dev.plumbline.estimation.geomagnetism;

import org.jspecify.annotations.NullMarked;
