/** Attitude as JSON. Internal. */
@NullMarked
package dev.plumbline.protocol.json;

import org.jspecify.annotations.NullMarked;
