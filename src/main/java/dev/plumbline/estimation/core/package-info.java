/** What every filter shares: the integrator, the checks on a sample, and the estimate with its status. Internal. */
@NullMarked
package dev.plumbline.estimation.core;

import org.jspecify.annotations.NullMarked;
