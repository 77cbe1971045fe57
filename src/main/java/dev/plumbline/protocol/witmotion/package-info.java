/** The binary frames of WitMotion's JY61, JY901, WT901 and their relatives. Internal. */
@NullMarked
package dev.plumbline.protocol.witmotion;

import org.jspecify.annotations.NullMarked;
