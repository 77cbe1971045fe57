/** Units and axes, and the models that turn one quantity into another. */
@NullMarked
package dev.plumbline.imu.units;

import org.jspecify.annotations.NullMarked;
