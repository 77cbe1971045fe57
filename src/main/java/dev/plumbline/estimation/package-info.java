/**
 * Samples in, attitude out, with no clock, thread or I/O. Start at {@link dev.plumbline.estimation.Estimator}. Public
 * API; its sub-packages are internal.
 */
@NullMarked
package dev.plumbline.estimation;

import org.jspecify.annotations.NullMarked;
