/** Reads logs that name their own fields, and puts their readings in time order. */
@NullMarked
package dev.plumbline.input.binary;

import org.jspecify.annotations.NullMarked;
