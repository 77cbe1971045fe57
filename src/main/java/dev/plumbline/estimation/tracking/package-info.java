/** Runs a filter from sample to sample: the adaptive one, which joins the other packages, or the classic one. */
@NullMarked
package dev.plumbline.estimation.tracking;

import org.jspecify.annotations.NullMarked;
