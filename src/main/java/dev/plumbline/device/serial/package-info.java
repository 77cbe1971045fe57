/** Serial ports: finding them, opening them and finding their baud rate. */
@NullMarked
package dev.plumbline.device.serial;

import org.jspecify.annotations.NullMarked;
