/** The backward pass, which improves each estimate with the samples that follow it. */
@NullMarked
package dev.plumbline.estimation.smoothing;

import org.jspecify.annotations.NullMarked;
