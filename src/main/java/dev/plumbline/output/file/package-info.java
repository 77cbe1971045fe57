/** Estimates and samples as files, and the one way in which a file is written. */
@NullMarked
package dev.plumbline.output.file;

import org.jspecify.annotations.NullMarked;
