// Starts whichever chip is on the bus, and takes its samples.
#pragma once

#include "plumbline_wire.h"

namespace sensor {

// Finds, resets and sets up a chip, and puts its name, rate and scales in board. Takes about 0.2 s at most.
bool start(plumbline_board &board);

// Waits for the next sample, and fills in its time and readings. False when the chip has to be started again.
bool read(plumbline_sample &sample);

}  // namespace sensor
