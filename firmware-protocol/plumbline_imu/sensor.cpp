#include "sensor.h"

#include <Arduino.h>

#include "bus.h"
#include "chips.h"
#include "compass.h"

namespace {

const uint8_t FIRST_ADDRESS = 0x68, LAST_ADDRESS = 0x69;
const uint8_t POWER_RESET = 0x80, POWER_AWAKE_ON_PLL = 0x01;
const uint8_t DATA_READY = 0x01;
const uint8_t RESET_MILLIS = 100, GYRO_START_MILLIS = 50;

// Ten sample periods.
const uint8_t LONGEST_SILENCE_MILLIS = 50;

uint8_t address;
const Family *family;

bool configure() {
    if (!bus::write(address, family->power, POWER_RESET)) {
        return false;
    }
    delay(RESET_MILLIS);
    if (!bus::set(address, family->power, POWER_AWAKE_ON_PLL)) {
        return false;
    }
    delay(GYRO_START_MILLIS);
    // First, so that a reset at any later moment clears it and shows in isStillConfigured.
    if (!bus::set(address, family->readyEnable, DATA_READY)) {
        return false;
    }
    for (uint8_t i = 0; i < family->settingCount; i++) {
        if (!bus::set(address, family->settings[i].reg, family->settings[i].value)) {
            return false;
        }
    }
    return true;
}

// After a dip in its supply an MPU-6500 wakes up by itself at its narrowest ranges, and would read eight times too high.
bool isStillConfigured() {
    return bus::holds(address, family->readyEnable, DATA_READY);
}

bool awaitData() {
    uint32_t since = millis();
    uint8_t status;
    while (bus::read(address, family->readyStatus, &status, 1)) {
        if (status & DATA_READY) {
            return true;
        }
        if (millis() - since > LONGEST_SILENCE_MILLIS) {
            break;
        }
    }
    return false;
}

int16_t bigEndian(const uint8_t *bytes) {
    return (int16_t)word(bytes[0], bytes[1]);
}

bool startChip(const Chip &chip, plumbline_board &board) {
    family = chip.family;
    if (!configure()) {
        return false;
    }
    board.chip = chip.name;
    board.hertz = family->hertz;
    board.gyro_counts = GYRO_COUNTS;
    board.accel_counts = ACCEL_COUNTS;
    board.mag_counts = compass::start(chip.magnetometer) ? compass::COUNTS_PER_MICROTESLA : 0;
    board.temperature_counts = chip.temperatureCounts;
    board.temperature_at_zero = chip.temperatureAtZero;
    // The first flag may be left from the set-up. The second is fresh, so the first sample to be sent is timed well.
    return awaitData() && awaitData() && !bus::isStuck();
}

}  // namespace

bool sensor::start(plumbline_board &board) {
    for (address = FIRST_ADDRESS; address <= LAST_ADDRESS; address++) {
        if (const Chip *chip = identifyChip(address)) {
            return startChip(*chip, board);
        }
    }
    return false;
}

bool sensor::read(plumbline_sample &sample) {
    if (!awaitData()) {
        return false;
    }
    sample.micros = micros();
    uint8_t burst[14];
    if (!bus::read(address, family->burst, burst, sizeof burst) || !isStillConfigured()) {
        return false;
    }
    for (uint8_t i = 0; i < 3; i++) {
        sample.accel[i] = bigEndian(burst + 2 * i);
        sample.gyro[i] = bigEndian(burst + family->gyroAt + 2 * i);
    }
    sample.temperature = bigEndian(burst + family->temperatureAt);
    sample.has_mag = compass::read(sample.mag);
    return !bus::isStuck();
}
