// Registers over I2C. Each call returns false when the transfer failed, or when Wire gave up waiting for it.
#pragma once

#include <stdint.h>

namespace bus {

// Frees the bus if a device is holding it, and starts afresh.
void restart();

// Whether the last restart left a line held low, or a transfer has timed out since, on a core that tells.
bool isStuck();

bool read(uint8_t address, uint8_t reg, uint8_t *bytes, uint8_t count);
bool write(uint8_t address, uint8_t reg, uint8_t value);

// Whether the register can be read and has that value.
bool holds(uint8_t address, uint8_t reg, uint8_t value);

// Writes and reads back: a chip that is still starting acknowledges writes that it ignores.
bool set(uint8_t address, uint8_t reg, uint8_t value);

}  // namespace bus
