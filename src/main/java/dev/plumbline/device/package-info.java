/** Bytes from the world: opens and reads each kind of live source, and opens it again after a loss. */
@NullMarked
package dev.plumbline.device;

import org.jspecify.annotations.NullMarked;
