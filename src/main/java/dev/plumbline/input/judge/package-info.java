/** Scores the readings that names and habits propose, by the physics of what was recorded. */
@NullMarked
package dev.plumbline.input.judge;

import org.jspecify.annotations.NullMarked;
