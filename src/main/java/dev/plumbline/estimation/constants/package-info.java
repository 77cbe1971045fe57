/** The tilt estimator's constants, in tables by where each comes from: physics, a data sheet, a fit or a decision. */
@NullMarked
package dev.plumbline.estimation.constants;

import org.jspecify.annotations.NullMarked;
