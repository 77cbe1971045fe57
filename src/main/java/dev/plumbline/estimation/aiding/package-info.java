/** One small class for each measurement. Each reports its innovation, variance and outcome in one shape. */
@NullMarked
package dev.plumbline.estimation.aiding;

import org.jspecify.annotations.NullMarked;
