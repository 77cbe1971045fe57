/** What is known of a chip's errors, from its data sheet or a calibration, and their correction. */
@NullMarked
package dev.plumbline.imu.sensor;

import org.jspecify.annotations.NullMarked;
