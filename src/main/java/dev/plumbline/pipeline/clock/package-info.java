/** Settles each sample's time, and how old it is. */
@NullMarked
package dev.plumbline.pipeline.clock;

import org.jspecify.annotations.NullMarked;
