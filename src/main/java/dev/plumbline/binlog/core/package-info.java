/** What the formats share: bounded reading, the choice of one IMU, and putting readings in time order. */
@NullMarked
package dev.plumbline.binlog.core;

import org.jspecify.annotations.NullMarked;
