/** Judges the last seconds of a running board for the page's buttons: whether it rests, rocks or has circled. */
@NullMarked
package dev.plumbline.calibration.live;

import org.jspecify.annotations.NullMarked;
