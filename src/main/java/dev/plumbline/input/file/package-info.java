/** Finds the logs that names on a command line stand for, and unpacks them: folders, archives and workbooks. */
@NullMarked
package dev.plumbline.input.file;

import org.jspecify.annotations.NullMarked;
