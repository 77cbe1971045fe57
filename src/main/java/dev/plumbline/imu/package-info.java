/** What a sensor says, and how it sits on the vehicle. Public API; its sub-packages are internal. */
@NullMarked
package dev.plumbline.imu;

import org.jspecify.annotations.NullMarked;
