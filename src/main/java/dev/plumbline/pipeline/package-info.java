/** Joins a source, an estimator and sinks. Live runs and replays share all of it. Internal. */
@NullMarked
package dev.plumbline.pipeline;

import org.jspecify.annotations.NullMarked;
