/** What outlives a run: the flight recorder's files, their flights and their replay, and learned state. */
@NullMarked
package dev.plumbline.recording;

import org.jspecify.annotations.NullMarked;
