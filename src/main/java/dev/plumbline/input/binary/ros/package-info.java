/** ROS bags and MCAP files. */
@NullMarked
package dev.plumbline.input.binary.ros;

import org.jspecify.annotations.NullMarked;
