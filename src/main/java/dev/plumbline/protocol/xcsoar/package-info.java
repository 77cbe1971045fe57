/** The sentences that XCSoar's attitude drivers read. Internal. */
@NullMarked
package dev.plumbline.protocol.xcsoar;

import org.jspecify.annotations.NullMarked;
