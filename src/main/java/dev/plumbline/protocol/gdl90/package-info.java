/** GDL 90 with the attitude extensions that flight apps read. Internal. */
@NullMarked
package dev.plumbline.protocol.gdl90;

import org.jspecify.annotations.NullMarked;
