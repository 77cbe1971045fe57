/** Head tracking for opentrack. Internal. */
@NullMarked
package dev.plumbline.protocol.opentrack;

import org.jspecify.annotations.NullMarked;
