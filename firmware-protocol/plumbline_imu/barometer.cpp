#include "barometer.h"

#include <Arduino.h>

#include "bus.h"

namespace {

const uint8_t FIRST_ADDRESS = 0x76, LAST_ADDRESS = 0x77;
const uint8_t REG_IDENTITY = 0xD0, REG_TRIM = 0x88, REG_CONTROL = 0xF4, REG_CONFIG = 0xF5;
const uint8_t BMP280_IDENTITY = 0x58, BME280_IDENTITY = 0x60;

// Temperature once and pressure eight times for each reading, over and over: about 45 readings a second.
const uint8_t MEASURING = 1 << 5 | 4 << 2 | 3;

const uint32_t NOT_MEASURED = 0x80000;
const uint8_t READING_MILLIS = 40;

uint8_t address;  // 0 for none
uint32_t readAt;

// The factory's coefficients, numbered from 1 as in the data sheet.
float t[4], p[10];

// The first coefficient of each kind is unsigned.
void takeTrim(const uint8_t *bytes, float *kind, uint8_t count) {
    for (uint8_t i = 1; i <= count; i++, bytes += 2) {
        uint16_t bits = (uint16_t)bytes[1] << 8 | bytes[0];
        kind[i] = i == 1 ? (float)bits : (float)(int16_t)bits;
    }
}

bool readTrim() {
    uint8_t bytes[24];
    if (!bus::read(address, REG_TRIM, bytes, sizeof bytes)) {
        return false;
    }
    takeTrim(bytes, t, 3);
    takeTrim(bytes + 6, p, 9);
    return p[1] != 0;
}

// No filter and no pause between readings. The chip takes that setting only while it sleeps.
bool configure() {
    return bus::write(address, REG_CONTROL, 0) && bus::write(address, REG_CONFIG, 0) &&
           bus::write(address, REG_CONTROL, MEASURING);
}

uint32_t twentyBits(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 12 | (uint32_t)bytes[1] << 4 | bytes[2] >> 4;
}

constexpr float halved(uint8_t times) {
    return times == 0 ? 1 : halved(times - 1) / 2;
}

// The data sheet's polynomials: temperature sets an offset and a sensitivity, and a last one straightens the result.
float compensate(uint32_t rawPressure, uint32_t rawTemperature) {
    constexpr float H11 = halved(11), H13 = halved(13), H15 = halved(15), H27 = halved(27), H29 = halved(29),
                    H31 = halved(31), H34 = halved(34), H53 = halved(53);
    float rise = rawTemperature / 16.0f - t[1];
    float warmth = rise * (t[2] * H11 + rise * t[3] * H27) - 64000;
    float offset = 16 * p[4] + warmth * (p[5] * H13 + warmth * p[6] * H29);
    float sensitivity = p[1] * (1 + warmth * (p[2] * H34 + warmth * p[3] * H53));
    float rough = (1048576.0f - rawPressure - offset) * 6250 / sensitivity;
    return rough + (p[7] + rough * (p[8] * H15 + rough * p[9] * H31)) / 16;
}

}  // namespace

void barometer::start() {
    for (address = FIRST_ADDRESS; address <= LAST_ADDRESS; address++) {
        uint8_t identity;
        if (bus::read(address, REG_IDENTITY, &identity, 1) &&
            (identity == BMP280_IDENTITY || identity == BME280_IDENTITY) && readTrim() && configure()) {
            return;
        }
    }
    address = 0;
}

bool barometer::read(float &pascals) {
    if (address == 0 || millis() - readAt < READING_MILLIS) {
        return false;
    }
    readAt = millis();
    // One burst runs from the control register to the end of the data, and so shows a reset too.
    uint8_t burst[9];
    if (!bus::read(address, REG_CONTROL, burst, sizeof burst)) {
        return false;
    }
    if (burst[0] != MEASURING) {
        configure();
        return false;
    }
    if (twentyBits(burst + 3) == NOT_MEASURED) {
        return false;
    }
    pascals = compensate(twentyBits(burst + 3), twentyBits(burst + 6));
    return true;
}
