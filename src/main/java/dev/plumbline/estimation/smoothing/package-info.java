/** The backward pass for recorded logs. It works offline, so unlike the filters it allocates. Internal. */
@NullMarked
package dev.plumbline.estimation.smoothing;

import org.jspecify.annotations.NullMarked;
