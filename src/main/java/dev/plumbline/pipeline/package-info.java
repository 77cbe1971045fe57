/** Joins an input, an estimator and an output, for live runs and replays alike. */
@NullMarked
package dev.plumbline.pipeline;

import org.jspecify.annotations.NullMarked;
