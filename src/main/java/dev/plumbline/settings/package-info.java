/** What the user chose, as immutable records. Internal. */
@NullMarked
package dev.plumbline.settings;

import org.jspecify.annotations.NullMarked;
