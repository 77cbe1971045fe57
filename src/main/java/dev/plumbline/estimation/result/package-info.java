/** The estimate that is handed on, and the instruments that complete it: climb, heave and the fresh fix. */
@NullMarked
package dev.plumbline.estimation.result;

import org.jspecify.annotations.NullMarked;
