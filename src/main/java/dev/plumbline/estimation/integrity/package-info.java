/** The health of the sensor, and the reasons that follow from it and from what the bank has found. */
@NullMarked
package dev.plumbline.estimation.integrity;

import org.jspecify.annotations.NullMarked;
