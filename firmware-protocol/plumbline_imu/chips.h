// The chips that the sketch knows: how to tell them apart, and what to write to each.
#pragma once

#include <stdint.h>

#include "compass.h"

struct Setting {
    uint8_t reg;
    uint8_t value;
};

// What chips with one register map share.
struct Family {
    Setting reset;
    Setting wake;
    Setting mark;  // set early and never again, so that a reset at any later moment shows in it
    uint8_t readyStatus;
    uint8_t readyBit;
    uint8_t burst;  // 14 bytes, which hold the three parts at these offsets
    uint8_t accelAt;
    uint8_t gyroAt;
    uint8_t temperatureAt;
    bool littleEndian;
    float gyroCounts;  // every family is set to 2000 deg/s and 16 g
    float accelCounts;
    uint8_t hertz;
    const Setting *settings;
    uint8_t settingCount;
    bool hasAccelFilter;  // in a register of its own, apart from the settings
};

struct Chip {
    const char *name;
    const Family *family;
    compass::Kind magnetometer;
    float temperatureCounts;  // 0 where no data sheet gives it
    float temperatureAtZero;
    bool doubtful;  // sold under another's name, so that its scale must be checked
};

// ACCEL_CONFIG_2 of the later MPUs.
extern const Setting ACCEL_FILTER;

// Null when no known chip is at that address. If an unknown one is, its identity is left in strangerIdentity.
const Chip *identifyChip(uint8_t address, int16_t &strangerIdentity);

// Whether it says that it is an early MPU-6050, whose accelerometer gives half the counts.
bool mayHalveCounts(const Chip &chip, uint8_t address);
