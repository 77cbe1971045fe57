/** What every other package needs: failures and notices worded for users, numbers as text, and state that can be saved. */
@NullMarked
package dev.plumbline.support;

import org.jspecify.annotations.NullMarked;
