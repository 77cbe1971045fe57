/** The watches on the sensors, and the one place where their findings and the uncertainty become reasons. */
@NullMarked
package dev.plumbline.estimation.integrity;

import org.jspecify.annotations.NullMarked;
