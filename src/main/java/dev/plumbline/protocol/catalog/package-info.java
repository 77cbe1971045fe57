/** The tables of formats. A new format is one class and one entry here. Internal. */
@NullMarked
package dev.plumbline.protocol.catalog;

import org.jspecify.annotations.NullMarked;
