#include "bus.h"

#include <Arduino.h>
#include <Wire.h>

namespace {

const uint32_t BUS_HERTZ = 400000;

// The longest transfer takes 0.4 ms.
const uint32_t TIMEOUT_MICROS = 5000;

const uint8_t HALF_CLOCK_MICROS = 5;

// The lines are only ever pulled low or let go: driving one high would fight a device that holds it.
void pullLow(uint8_t pin) {
    digitalWrite(pin, LOW);
    pinMode(pin, OUTPUT);
    delayMicroseconds(HALF_CLOCK_MICROS);
}

void letGo(uint8_t pin) {
    pinMode(pin, INPUT_PULLUP);
    delayMicroseconds(HALF_CLOCK_MICROS);
}

// A device that lost count in mid-byte holds SDA until it has had the rest of its nine clocks.
void clockOut() {
    letGo(SDA);
    letGo(SCL);
    for (uint8_t clocks = 0; clocks < 9 && digitalRead(SDA) == LOW; clocks++) {
        pullLow(SCL);
        letGo(SCL);
    }
    // A start and a stop, with no further clock on which the device could take SDA again.
    pullLow(SDA);
    letGo(SDA);
}

}  // namespace

void bus::restart() {
    Wire.end();
    clockOut();
    Wire.begin();
    Wire.setClock(BUS_HERTZ);
    Wire.setWireTimeout(TIMEOUT_MICROS, true);
    Wire.clearWireTimeoutFlag();
}

bool bus::isStuck() {
    return Wire.getWireTimeoutFlag() || digitalRead(SDA) == LOW || digitalRead(SCL) == LOW;
}

bool bus::read(uint8_t address, uint8_t reg, uint8_t *bytes, uint8_t count) {
    Wire.beginTransmission(address);
    Wire.write(reg);
    if (Wire.endTransmission(false) != 0 || Wire.requestFrom(address, count) != count) {
        return false;
    }
    for (uint8_t i = 0; i < count; i++) {
        bytes[i] = Wire.read();
    }
    return true;
}

bool bus::write(uint8_t address, uint8_t reg, uint8_t value) {
    Wire.beginTransmission(address);
    Wire.write(reg);
    Wire.write(value);
    return Wire.endTransmission() == 0;
}

bool bus::holds(uint8_t address, uint8_t reg, uint8_t value) {
    uint8_t found;
    return read(address, reg, &found, 1) && found == value;
}

bool bus::set(uint8_t address, uint8_t reg, uint8_t value) {
    return write(address, reg, value) && holds(address, reg, value);
}
