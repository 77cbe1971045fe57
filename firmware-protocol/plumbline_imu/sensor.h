// Starts whichever chip is on the bus, and takes its samples.
#pragma once

#include "plumbline_wire.h"

namespace sensor {

// Finds, resets and sets up a chip, and puts its name, rate and scales in board. Takes about 0.35 s at most.
// Returns the state for the board frame, which is PLUMBLINE_WORKING or the reason why not.
uint8_t start(plumbline_board &board);

// The state for the board frame after a transfer has failed.
uint8_t failure();

// Waits for the next sample, and fills in its time and readings. False when the chip has to be started again.
bool read(plumbline_sample &sample);

}  // namespace sensor
