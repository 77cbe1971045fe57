/** The fits that find a chip's errors. Internal. */
@NullMarked
package dev.plumbline.calibration;

import org.jspecify.annotations.NullMarked;
