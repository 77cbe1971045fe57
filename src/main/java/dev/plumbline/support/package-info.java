/** Small things that every floor needs: failures worded for users, notices, and decimals without garbage. Internal. */
@NullMarked
package dev.plumbline.support;

import org.jspecify.annotations.NullMarked;
