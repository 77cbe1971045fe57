/** The textbook complementary filter. Internal. */
@NullMarked
package dev.plumbline.estimation.classic;

import org.jspecify.annotations.NullMarked;
