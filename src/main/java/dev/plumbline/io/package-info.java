/**
 * What a program needs around an estimator: logs, calibration profiles, saved state, and a view for other threads. Public
 * API.
 */
@NullMarked
package dev.plumbline.io;

import org.jspecify.annotations.NullMarked;
