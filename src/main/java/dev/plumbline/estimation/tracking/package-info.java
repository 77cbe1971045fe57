/** The estimator as its callers see it: it mounts, times and watches each sample, and advances the chosen filter. */
@NullMarked
package dev.plumbline.estimation.tracking;

import org.jspecify.annotations.NullMarked;
