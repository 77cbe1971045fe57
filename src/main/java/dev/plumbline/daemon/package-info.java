/** What a running instance needs around its pipeline: its lifetime, status, metrics and buttons. */
@NullMarked
package dev.plumbline.daemon;

import org.jspecify.annotations.NullMarked;
