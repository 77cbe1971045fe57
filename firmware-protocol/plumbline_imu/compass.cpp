#include "compass.h"

#include <Arduino.h>

#include "bus.h"

namespace {

const uint8_t ADDRESS = 0x0C;
const uint8_t WIA = 0x00, AKM = 0x48;
const uint8_t POWER_DOWN = 0x00;
const uint8_t ST1_READY = 0x01, ST2_OVERFLOW = 0x08;
const uint8_t AK8963_FUSE_MODE = 0x0F, AK8963_ASA = 0x10;
const int16_t UNIT_GAIN = 256;
const uint16_t LONGEST_SILENCE_MILLIS = 500;

struct Layout {
    uint8_t control;
    uint8_t at100Hertz;  // the mode; in 16 bits on the AK8963
    uint8_t st1;         // the data follow it
    uint8_t length;      // from the data up to and including ST2
    uint8_t axis[3];     // which of its axes lies along the gyro's x, y and z
    int8_t sign[3];
};

const Layout AK8963_LAYOUT = {0x0A, 0x16, 0x02, 7, {1, 0, 2}, {1, 1, -1}};
const Layout AK09916_LAYOUT = {0x31, 0x08, 0x10, 8, {0, 1, 2}, {1, -1, -1}};

const Layout *layout;
int16_t gain[3];  // in 256ths, in the magnetometer's own axes
uint32_t heardAt;

// Modes may only be changed by way of power-down, with 100 microseconds there.
bool enter(uint8_t mode) {
    if (!bus::write(ADDRESS, layout->control, POWER_DOWN)) {
        return false;
    }
    delayMicroseconds(150);
    return bus::set(ADDRESS, layout->control, mode);
}

bool readFactoryGains() {
    uint8_t asa[3];
    if (!enter(AK8963_FUSE_MODE) || !bus::read(ADDRESS, AK8963_ASA, asa, sizeof asa)) {
        return false;
    }
    for (uint8_t i = 0; i < 3; i++) {
        gain[i] = asa[i] + 128;
    }
    return true;
}

int16_t alongGyroAxis(const uint8_t *data, uint8_t i) {
    uint8_t own = layout->axis[i];
    int32_t scaled = (int32_t)(int16_t)((uint16_t)data[2 * own + 1] << 8 | data[2 * own]) * (gain[own] * layout->sign[i]);
    int32_t counts = (scaled + UNIT_GAIN / 2) >> 8;
    return counts > 32767 ? 32767 : counts < -32767 ? -32767 : counts;
}

}  // namespace

bool compass::start(Kind kind) {
    layout = kind == AK8963 ? &AK8963_LAYOUT : &AK09916_LAYOUT;
    gain[0] = gain[1] = gain[2] = UNIT_GAIN;
    heardAt = millis();
    bool started = kind != NONE && bus::holds(ADDRESS, WIA, AKM) && (kind != AK8963 || readFactoryGains()) &&
                   enter(layout->at100Hertz);
    if (!started) {
        layout = nullptr;
    }
    return started;
}

bool compass::read(int16_t field[3]) {
    if (!layout) {
        return false;
    }
    uint8_t st1;
    if (!bus::read(ADDRESS, layout->st1, &st1, 1) || !(st1 & ST1_READY)) {
        // It is a die of its own, and can reset into power-down while the gyro carries on.
        if (millis() - heardAt > LONGEST_SILENCE_MILLIS) {
            heardAt = millis();
            enter(layout->at100Hertz);
        }
        return false;
    }
    heardAt = millis();
    // The burst must reach ST2: the data stay frozen until that has been read.
    uint8_t data[8];
    if (!bus::read(ADDRESS, layout->st1 + 1, data, layout->length) || (data[layout->length - 1] & ST2_OVERFLOW)) {
        return false;
    }
    for (uint8_t i = 0; i < 3; i++) {
        field[i] = alongGyroAxis(data, i);
    }
    return true;
}
