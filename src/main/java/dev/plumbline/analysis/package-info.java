/** Looking at logs afterwards: inspect, compare and report. Internal. */
@NullMarked
package dev.plumbline.analysis;

import org.jspecify.annotations.NullMarked;
