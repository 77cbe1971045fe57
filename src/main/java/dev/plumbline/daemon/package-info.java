/** A running instance: its lifetime, its port, its metrics and its web server. Internal. */
@NullMarked
package dev.plumbline.daemon;

import org.jspecify.annotations.NullMarked;
