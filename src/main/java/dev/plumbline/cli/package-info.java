/** One thin picocli class for each command. Internal; the commands and flags themselves are public. */
@NullMarked
package dev.plumbline.cli;

import org.jspecify.annotations.NullMarked;
