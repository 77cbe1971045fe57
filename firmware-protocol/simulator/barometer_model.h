/* The registers of a BMP280 or BME280. It always reads the data sheet's worked example, which is 100653.27 Pa. */
#pragma once

#include <stdint.h>

enum { BMP280 = 0x58, BME280 = 0x60 };

void barometer_power_on(uint8_t identity);
void barometer_advance(double now);
uint8_t barometer_read(uint8_t reg);
void barometer_write(uint8_t reg, uint8_t value);
