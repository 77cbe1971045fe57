/** Reads lines of text: tables and printed readings. */
@NullMarked
package dev.plumbline.input.text;

import org.jspecify.annotations.NullMarked;
