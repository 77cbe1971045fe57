/** Sensor chips on a Linux I2C bus, read as a board's firmware would read them. Internal. */
@NullMarked
package dev.plumbline.i2c;

import org.jspecify.annotations.NullMarked;
