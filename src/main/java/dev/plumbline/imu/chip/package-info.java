/** What the datasheets say of each chip's errors. Internal. */
@NullMarked
package dev.plumbline.imu.chip;

import org.jspecify.annotations.NullMarked;
