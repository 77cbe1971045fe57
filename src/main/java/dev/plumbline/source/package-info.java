/** Every way in which a live board or receiver is reached, behind one interface. Internal. */
@NullMarked
package dev.plumbline.source;

import org.jspecify.annotations.NullMarked;
