// The least that an Arduino core offers. Modes and levels are enumerations, as in the strictest real cores.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum PinStatus { LOW, HIGH };
enum PinMode { INPUT, OUTPUT, INPUT_PULLUP };

static const uint8_t SDA = 21, SCL = 22;

void pinMode(uint8_t pin, PinMode mode);
void digitalWrite(uint8_t pin, PinStatus level);
PinStatus digitalRead(uint8_t pin);

unsigned long millis();
unsigned long micros();
void delay(unsigned long millis);
void delayMicroseconds(unsigned int micros);

struct SerialPort {
    void begin(unsigned long baud);
    size_t write(const uint8_t *bytes, size_t count);
};

extern SerialPort Serial;

void setup();
void loop();
