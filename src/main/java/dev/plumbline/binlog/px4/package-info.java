/** PX4's ULog. */
@NullMarked
package dev.plumbline.binlog.px4;

import org.jspecify.annotations.NullMarked;
