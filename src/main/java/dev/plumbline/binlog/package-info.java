/** Logs that name their own fields: those of autopilots and robots, and workbooks. */
@NullMarked
package dev.plumbline.binlog;

import org.jspecify.annotations.NullMarked;
