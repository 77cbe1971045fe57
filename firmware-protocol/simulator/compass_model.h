/* The registers of an AK8963 or AK09916. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define COMPASS_ADDRESS 0x0C

typedef enum { NO_COMPASS, AK8963, AK09916 } compass_kind;

void compass_power_on(compass_kind kind);

/* Stops measuring, as after a reset of the magnetometer alone. */
void compass_power_down(void);

/* With a magnet near, every measurement overflows. */
void compass_set_magnet(bool near);

void compass_advance(double now);
uint8_t compass_read(uint8_t reg);
void compass_write(uint8_t reg, uint8_t value);
