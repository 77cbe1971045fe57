/* Everything on the I2C bus, as any controller sees it: a start with an address, and then bytes. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* False when there is no chip of that name. */
bool devices_choose(const char *imu, uint8_t address);

/* False when there is no such event. ../firmware.md lists them. */
bool devices_apply(const char *event, double now);

/* A start, or a repeated start. Returns whether anything acknowledges the address. */
bool devices_start(uint8_t address, double now);

/* The first byte after a start names a register, and the rest are written from there on. */
void devices_write(uint8_t byte);

uint8_t devices_read(void);
