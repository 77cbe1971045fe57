/** One error-state Kalman filter: named blocks of state, propagation, an update that gives its likelihood, a copy. */
@NullMarked
package dev.plumbline.estimation.filter;

import org.jspecify.annotations.NullMarked;
