/* The registers of an MPU-6050, MPU-6500, MPU-9250 or ICM-20948. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* False when there is no chip of that name. */
bool imu_choose(const char *name);

/* Returns the chip and its magnetometer to their state after power-up. */
void imu_power_on(void);

/* Whether the magnetometer can be reached from the main bus. */
bool imu_bypasses(void);

/* Takes the sample that is due. Call it between transfers, so that a burst is of one instant. */
void imu_advance(double now);

uint8_t imu_read(uint8_t reg);
void imu_write(uint8_t reg, uint8_t value);
