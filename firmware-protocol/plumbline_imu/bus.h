// Registers over I2C. No call waits for ever; each returns false when the transfer failed.
#pragma once

#include <stdint.h>

namespace bus {

// Frees the bus if a device is holding it, and starts afresh.
void restart();

// Whether a transfer has timed out since the last restart, or a line is being held low.
bool isStuck();

bool read(uint8_t address, uint8_t reg, uint8_t *bytes, uint8_t count);
bool write(uint8_t address, uint8_t reg, uint8_t value);

// Whether the register can be read and has that value.
bool holds(uint8_t address, uint8_t reg, uint8_t value);

// Writes and reads back: a chip that is still starting acknowledges writes that it ignores.
bool set(uint8_t address, uint8_t reg, uint8_t value);

}  // namespace bus
