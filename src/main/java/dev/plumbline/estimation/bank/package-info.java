/**
 * Several copies of one filter, each with its own explanation of the data, weighed by their likelihoods. This is the
 * only place that reopens or abandons anything.
 */
@NullMarked
package dev.plumbline.estimation.bank;

import org.jspecify.annotations.NullMarked;
