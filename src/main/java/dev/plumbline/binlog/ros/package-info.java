/** ROS 1 bags and MCAP. */
@NullMarked
package dev.plumbline.binlog.ros;

import org.jspecify.annotations.NullMarked;
