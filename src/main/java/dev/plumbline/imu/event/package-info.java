/** What is measured beside the board's own samples. Each event has its own time, on the samples' clock. */
@NullMarked
package dev.plumbline.imu.event;

import org.jspecify.annotations.NullMarked;
