/** The work of every sample: the quaternion integrator, and the sums that all the bank's filters share. */
@NullMarked
package dev.plumbline.estimation.strapdown;

import org.jspecify.annotations.NullMarked;
