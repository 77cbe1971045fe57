/** Files: logs to read, and outputs that appear whole or not at all. Internal. */
@NullMarked
package dev.plumbline.log;

import org.jspecify.annotations.NullMarked;
