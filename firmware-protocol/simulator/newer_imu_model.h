/* The registers of an LSM6DS3, LSM6DS3TR-C, LSM6DSO, ISM330DHCX or ICM-42688-P, with its FIFO. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* False when there is no chip of that name. */
bool newer_imu_choose(const char *name);

void newer_imu_power_on(void);
void newer_imu_advance(double now);

/* Drops a reading from the FIFO, or a part of one, as a transfer that was cut short does. */
void newer_imu_slip(void);

/* The register that a burst reads after this one. */
uint8_t newer_imu_next(uint8_t reg);

uint8_t newer_imu_read(uint8_t reg);
void newer_imu_write(uint8_t reg, uint8_t value);
