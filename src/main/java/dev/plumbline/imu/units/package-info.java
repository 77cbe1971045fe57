/** The units and axis orders in which sensors report, and their factors to SI. Internal. */
@NullMarked
package dev.plumbline.imu.units;

import org.jspecify.annotations.NullMarked;
