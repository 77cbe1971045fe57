/* What the sensors feel. The board is mounted x forward, y left, z up; vectors are in those axes. Times are seconds. */
#pragma once

#include <stdint.h>

#define WORLD_CELSIUS 31.0

/* Degrees: right wing down, nose up, clockwise from magnetic north. */
void world_place(double roll, double pitch, double heading);

/* Starts a quarter turn to the right about the vertical. It takes half a second, and peaks at 360 deg/s. */
void world_turn(double now);

void world_rate(double time, double degrees_per_second[3]);
void world_force(double time, double g[3]);

/* 50 microtesla, dipping by 60 degrees. */
void world_field(double time, double microtesla[3]);

/* A reading as a converter gives it: with repeatable noise of that deviation, rounded and clipped. */
int16_t world_digitise(double value, double noise, double counts_per_unit);
