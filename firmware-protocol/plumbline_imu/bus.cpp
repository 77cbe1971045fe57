#include "bus.h"

#include <Arduino.h>
#include <Wire.h>

namespace {

const uint32_t BUS_HERTZ = 400000;

// The longest transfer takes 0.4 ms.
const uint32_t TIMEOUT_MICROS = 5000;

const uint8_t HALF_CLOCK_MICROS = 5;

bool begun, foundHeld;

// Cores differ in what Wire offers, and have no common macro that says so. Of each pair below, a call with 0 picks the
// first where the core has the member that it names, and the second, which does nothing, where it does not.
template <typename W>
auto limitWaits(W &wire, int) -> decltype(wire.clearWireTimeoutFlag(), void()) {
    wire.setWireTimeout(TIMEOUT_MICROS, true);
    wire.clearWireTimeoutFlag();
}
template <typename W>
void limitWaits(W &, long) {}

template <typename W>
auto hasTimedOut(W &wire, int) -> decltype(wire.getWireTimeoutFlag(), bool()) {
    return wire.getWireTimeoutFlag();
}
template <typename W>
bool hasTimedOut(W &, long) {
    return false;
}

template <typename W>
auto releasePins(W &wire, int) -> decltype(wire.end(), void()) {
    wire.end();
}
template <typename W>
void releasePins(W &, long) {}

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
    if (begun) {
        releasePins(Wire, 0);
    }
    clockOut();
    // Only now may the lines be looked at: some cores cannot read a pin that Wire has, and others take it from Wire.
    foundHeld = digitalRead(SDA) == LOW || digitalRead(SCL) == LOW;
    Wire.begin();
    begun = true;
    Wire.setClock(BUS_HERTZ);
    limitWaits(Wire, 0);
}

bool bus::isStuck() {
    return foundHeld || hasTimedOut(Wire, 0);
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
