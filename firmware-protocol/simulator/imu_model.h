/* The registers of an MPU-6050, MPU-6500, MPU-9250 or ICM-20948, with its FIFO. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* False when there is no chip of that name. */
bool imu_choose(const char *name);

/* Returns the chip and its magnetometer to their state after power-up. */
void imu_power_on(void);

/* Whether the magnetometer can be reached from the main bus. */
bool imu_bypasses(void);

/* Takes the samples that are due. Call it between transfers, so that a burst is of one instant. */
void imu_advance(double now);

/* Makes it a look-alike: with another identity, or an accelerometer that gives that many times the counts. */
void imu_set_identity(uint8_t value);
void imu_set_accel_gain(double gain);

/* Makes it an early MPU-6050, whose accelerometer gives half the counts. */
void imu_make_revision_c(void);

void imu_set_celsius(double value);

/* Samples a second, as a multiple of the nominal rate. */
void imu_set_pace(double ratio);

/* Drops bytes from the FIFO, as a transfer that was cut short does. */
void imu_slip(void);

/* Whether a burst stays at this register instead of moving on. */
bool imu_is_fifo(uint8_t reg);

uint8_t imu_read(uint8_t reg);
void imu_write(uint8_t reg, uint8_t value);
