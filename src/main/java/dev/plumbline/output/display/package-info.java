/** An estimate as each kind of display wants it. */
@NullMarked
package dev.plumbline.output.display;

import org.jspecify.annotations.NullMarked;
