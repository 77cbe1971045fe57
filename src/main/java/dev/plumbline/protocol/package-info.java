/**
 * Bytes to and from values, with no I/O. Each format has a sub-package and one entry in {@code protocol.catalog}.
 * Internal.
 */
@NullMarked
package dev.plumbline.protocol;

import org.jspecify.annotations.NullMarked;
