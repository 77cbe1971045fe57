/** The default estimator, as {@code docs/estimator.md} explains it. Internal. */
@NullMarked
package dev.plumbline.estimation.adaptive;

import org.jspecify.annotations.NullMarked;
