/** The HTTP server: routing, the page's files, the attitude stream, and the guard on actions. Internal. */
@NullMarked
package dev.plumbline.daemon.web;

import org.jspecify.annotations.NullMarked;
