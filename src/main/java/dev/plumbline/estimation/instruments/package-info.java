/** Position, speeds, altitude, climb and heave, for displays. Nothing here bears on the attitude. Internal. */
@NullMarked
package dev.plumbline.estimation.instruments;

import org.jspecify.annotations.NullMarked;
