#include "sensor.h"

#include <Arduino.h>

#include "barometer.h"
#include "bus.h"
#include "chips.h"
#include "compass.h"

namespace {

const uint8_t FIRST_ADDRESS = 0x68, LAST_ADDRESS = 0x6B;
const uint8_t RESET_MILLIS = 100, GYRO_START_MILLIS = 80;

// Ten sample periods.
const uint8_t LONGEST_SILENCE_MILLIS = 50;

const uint8_t GRAVITY_READINGS = 32;

uint8_t address;
const Family *family;

// A scale is checked once, since a later start may come in the middle of a steep turn.
const Chip *checkedChip;
bool halvesCounts;

bool configure() {
    if (!bus::write(address, family->reset.reg, family->reset.value)) {
        return false;
    }
    delay(RESET_MILLIS);
    if (!bus::set(address, family->wake.reg, family->wake.value) ||
        !bus::set(address, family->mark.reg, family->mark.value)) {
        return false;
    }
    for (uint8_t i = 0; i < family->settingCount; i++) {
        if (!bus::set(address, family->settings[i].reg, family->settings[i].value)) {
            return false;
        }
    }
    delay(GYRO_START_MILLIS);
    // It is not read back, as a clone may lack this register just as the MPU-6050 does.
    return !family->hasAccelFilter || bus::write(address, ACCEL_FILTER.reg, ACCEL_FILTER.value);
}

// After a dip in its supply an MPU-6500 wakes up by itself at its narrowest ranges, and would read eight times too high.
bool isStillConfigured() {
    return bus::holds(address, family->mark.reg, family->mark.value);
}

bool awaitData() {
    uint32_t since = millis();
    uint8_t status;
    while (bus::read(address, family->readyStatus, &status, 1)) {
        if (status & family->readyBit) {
            return true;
        }
        if (millis() - since > LONGEST_SILENCE_MILLIS) {
            break;
        }
    }
    return false;
}

int16_t wordAt(const uint8_t *bytes) {
    return (int16_t)((uint16_t)bytes[family->littleEndian] << 8 | bytes[!family->littleEndian]);
}

bool readFresh(plumbline_sample &sample) {
    if (!awaitData()) {
        return false;
    }
    sample.micros = micros();
    uint8_t burst[14];
    if (!bus::read(address, family->burst, burst, sizeof burst)) {
        return false;
    }
    for (uint8_t i = 0; i < 3; i++) {
        sample.accel[i] = wordAt(burst + family->accelAt + 2 * i);
        sample.gyro[i] = wordAt(burst + family->gyroAt + 2 * i);
    }
    sample.temperature = wordAt(burst + family->temperatureAt);
    return true;
}

// A clone's wrong scale is refused, not corrected: gravity says nothing of the gyro's, and a steep turn reads 2 g too.
uint8_t checkGravity(const Chip &chip) {
    float mean[3] = {0, 0, 0};
    for (uint8_t reading = 0; reading < GRAVITY_READINGS; reading++) {
        plumbline_sample sample;
        if (!readFresh(sample)) {
            return sensor::failure();
        }
        for (uint8_t i = 0; i < 3; i++) {
            mean[i] += sample.accel[i] / (family->accelCounts * GRAVITY_READINGS);
        }
    }
    // A wrong range is off by a factor of two or more, which is four in the square.
    float square = mean[0] * mean[0] + mean[1] * mean[1] + mean[2] * mean[2];
    // A copy may have anything in the bits that give the revision, so gravity must bear them out.
    halvesCounts = !chip.doubtful && square < 0.5f;
    return !chip.doubtful || (square > 0.5f && square < 2) ? PLUMBLINE_WORKING : PLUMBLINE_WRONG_SCALE;
}

const char *inHex(uint8_t value) {
    static char text[] = "0x00";
    text[2] = "0123456789ABCDEF"[value >> 4];
    text[3] = "0123456789ABCDEF"[value & 0x0F];
    return text;
}

uint8_t startChip(const Chip &chip, plumbline_board &board) {
    family = chip.family;
    if (!configure()) {
        return sensor::failure();
    }
    board.chip = chip.name;
    if (&chip != checkedChip && (chip.doubtful || mayHalveCounts(chip, address))) {
        uint8_t state = checkGravity(chip);
        if (state != PLUMBLINE_WORKING) {
            return state;
        }
        checkedChip = &chip;
    }
    board.hertz = family->hertz;
    board.gyro_counts = family->gyroCounts;
    board.accel_counts = family->accelCounts / (halvesCounts && &chip == checkedChip ? 2 : 1);
    board.mag_counts = compass::start(chip.magnetometer) ? compass::COUNTS_PER_MICROTESLA : 0;
    board.temperature_counts = chip.temperatureCounts;
    board.temperature_at_zero = chip.temperatureAtZero;
    barometer::start();
    // The first flag may be left from the set-up. The second is fresh, so the first sample to be sent is timed well.
    plumbline_sample unused;
    if (!readFresh(unused) || !readFresh(unused) || bus::isStuck()) {
        return sensor::failure();
    }
    return PLUMBLINE_WORKING;
}

}  // namespace

uint8_t sensor::failure() {
    return bus::isStuck() ? PLUMBLINE_BUS_STUCK : PLUMBLINE_NO_SENSOR;
}

uint8_t sensor::start(plumbline_board &board) {
    // On a core whose Wire has no time limit, a transfer on a held bus might never return.
    if (bus::isStuck()) {
        return PLUMBLINE_BUS_STUCK;
    }
    int16_t stranger = -1;
    for (address = FIRST_ADDRESS; address <= LAST_ADDRESS; address++) {
        if (const Chip *chip = identifyChip(address, stranger)) {
            return startChip(*chip, board);
        }
    }
    if (stranger < 0 || bus::isStuck()) {
        return failure();
    }
    board.chip = inHex(stranger);
    return PLUMBLINE_UNKNOWN_CHIP;
}

bool sensor::read(plumbline_sample &sample) {
    if (!readFresh(sample) || !isStillConfigured()) {
        return false;
    }
    sample.has_mag = compass::read(sample.mag);
    return !bus::isStuck();
}
