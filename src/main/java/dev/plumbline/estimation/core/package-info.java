/** What every filter shares: its interface, and the estimate that it writes. */
@NullMarked
package dev.plumbline.estimation.core;

import org.jspecify.annotations.NullMarked;
