/** Samples as lines of text, and the project's own log form. Internal. */
@NullMarked
package dev.plumbline.protocol.text;

import org.jspecify.annotations.NullMarked;
