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
    uint8_t power;
    uint8_t readyEnable;
    uint8_t readyStatus;
    uint8_t burst;          // 14 bytes, the accelerometer first
    uint8_t gyroAt;         // within the burst
    uint8_t temperatureAt;  // within the burst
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

// Every family is set to 2000 deg/s and 16 g.
const float GYRO_COUNTS = 16.4f;
const float ACCEL_COUNTS = 2048;

// ACCEL_CONFIG_2 of the later MPUs.
extern const Setting ACCEL_FILTER;

// Null when no known chip is at that address. If an unknown one is, its identity is left in strangerIdentity.
const Chip *identifyChip(uint8_t address, int16_t &strangerIdentity);
