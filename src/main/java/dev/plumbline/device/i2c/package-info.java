/** The I2C bus, and a driver for each chip on it. */
@NullMarked
package dev.plumbline.device.i2c;

import org.jspecify.annotations.NullMarked;
