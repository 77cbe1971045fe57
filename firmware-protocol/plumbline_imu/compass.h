// The magnetometer inside an MPU-9250 or ICM-20948, reached through that chip's bypass.
#pragma once

#include <stdint.h>

namespace compass {

enum Kind : uint8_t { NONE, AK8963, AK09916 };

const float COUNTS_PER_MICROTESLA = 1 / 0.15f;

// Starts measuring at 100 Hz. False when there is no such magnetometer; read then never has a reading.
bool start(Kind kind);

// True with a fresh reading that did not overflow, in the gyro's axes.
bool read(int16_t field[3]);

}  // namespace compass
