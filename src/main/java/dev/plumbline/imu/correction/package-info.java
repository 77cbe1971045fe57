/** A board's calibration, and its application to samples. Internal. */
@NullMarked
package dev.plumbline.imu.correction;

import org.jspecify.annotations.NullMarked;
