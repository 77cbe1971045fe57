/** What a stretch of readings shows of its own units and axes. Internal. */
@NullMarked
package dev.plumbline.imu.evidence;

import org.jspecify.annotations.NullMarked;
