/** The sample clock: counters that wrap, and times that repeat, jump or are missing. Internal. */
@NullMarked
package dev.plumbline.imu.clock;

import org.jspecify.annotations.NullMarked;
