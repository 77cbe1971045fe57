/* Chips on boards of their own: a QMC5883L or LIS3MDL compass, and an MS4525DO on a pitot. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { QMC5883L_ADDRESS = 0x0D, LIS3MDL_ADDRESS = 0x1C, MS4525_ADDRESS = 0x28 };

/* The compass that has that address. Its board lies turned: its x, y and z are the gyro's y, -x and z. */
void separate_compass_power_on(uint8_t address);
void separate_compass_advance(double now);
uint8_t separate_compass_next(uint8_t reg);
uint8_t separate_compass_read(uint8_t reg);
void separate_compass_write(uint8_t reg, uint8_t value);

/* The sensor adds an offset of its own. */
void pitot_set_pascals(double pascals);
void pitot_advance(double now);

/* It has no registers: each read starts at the first of its four bytes. */
uint8_t pitot_read(uint8_t ignored);
