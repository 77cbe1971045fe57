/** Hands each estimate on, and keeps each display's schedule and socket. */
@NullMarked
package dev.plumbline.output;

import org.jspecify.annotations.NullMarked;
