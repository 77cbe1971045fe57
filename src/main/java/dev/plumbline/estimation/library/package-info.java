/** The estimators as the public interfaces show them. Internal. */
@NullMarked
package dev.plumbline.estimation.library;

import org.jspecify.annotations.NullMarked;
