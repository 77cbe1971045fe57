/** Bytes to samples and events: how a stream is recognised, and what every format's decoder has in common. */
@NullMarked
package dev.plumbline.input;

import org.jspecify.annotations.NullMarked;
