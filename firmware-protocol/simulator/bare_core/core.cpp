// Runs the sketch on this computer against the chip models, in simulated time. Its UART is standard output.
#include <Arduino.h>
#include <Wire.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern "C" {
#include "../devices.h"
#include "../world.h"
}

SerialPort Serial;
TwoWire Wire;

namespace {

double now, lastMoment, busHertz = 100000;
bool acknowledged, shorted, wireHasPins;

// Each is EVENT or SECONDS:EVENT, in the order of their times.
char **events;

void fail(const char *problem, const char *what) {
    fprintf(stderr, "bare: %s: %s\n", problem, what);
    exit(2);
}

void pass(double seconds) {
    now += seconds;
    for (; *events && (!strchr(*events, ':') || atof(*events) <= now); events++) {
        const char *event = strchr(*events, ':') ? strchr(*events, ':') + 1 : *events;
        if (strcmp(event, "short") == 0 || strcmp(event, "mend") == 0) {
            shorted = strcmp(event, "short") == 0;
        } else if (!devices_apply(event, now)) {
            fail("no such event", event);
        }
    }
    if (now > lastMoment) {
        exit(0);
    }
}

void passAByte() {
    pass(9 / busHertz);
}

}  // namespace

void pinMode(uint8_t, PinMode) {
    wireHasPins = false;
}

void digitalWrite(uint8_t, PinStatus) {}

// A pin that Wire has reads low, so that a sketch which looks at one takes the bus for stuck.
PinStatus digitalRead(uint8_t pin) {
    return wireHasPins || (shorted && pin == SDA) ? LOW : HIGH;
}

unsigned long millis() {
    return (unsigned long)(now * 1e3);
}

unsigned long micros() {
    return (unsigned long)(now * 1e6);
}

void delay(unsigned long millis) {
    pass(millis / 1e3);
}

void delayMicroseconds(unsigned int micros) {
    pass(micros / 1e6);
}

void SerialPort::begin(unsigned long) {}

size_t SerialPort::write(const uint8_t *bytes, size_t count) {
    return fwrite(bytes, 1, count, stdout);
}

void TwoWire::begin() {
    wireHasPins = true;
}

void TwoWire::setClock(uint32_t hertz) {
    busHertz = hertz;
}

void TwoWire::beginTransmission(uint8_t address) {
    passAByte();
    acknowledged = wireHasPins && !shorted && devices_start(address, now);
}

size_t TwoWire::write(uint8_t byte) {
    passAByte();
    if (acknowledged) {
        devices_write(byte);
    }
    return 1;
}

uint8_t TwoWire::endTransmission(bool) {
    return acknowledged ? 0 : 2;
}

size_t TwoWire::requestFrom(uint8_t address, size_t count) {
    beginTransmission(address);
    return acknowledged ? count : 0;
}

int TwoWire::read() {
    passAByte();
    return devices_read();
}

int main(int argc, char **argv) {
    if (argc < 4) {
        fail("usage", "bare SECONDS CHIP ADDRESS [[SECONDS:]EVENT...]");
    }
    if (!devices_choose(argv[2], (uint8_t)strtol(argv[3], nullptr, 0))) {
        fail("no such chip", argv[2]);
    }
    lastMoment = atof(argv[1]);
    events = argv + 4;
    world_place(20, -10, 130);
    pass(0);
    for (setup();;) {
        loop();
    }
}
