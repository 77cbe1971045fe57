/** The serial port, through jSerialComm. Internal. */
@NullMarked
package dev.plumbline.serial;

import org.jspecify.annotations.NullMarked;
