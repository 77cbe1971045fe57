/** The default filter, which joins the strapdown sums, the bank and the compass. */
@NullMarked
package dev.plumbline.estimation.adaptive;

import org.jspecify.annotations.NullMarked;
