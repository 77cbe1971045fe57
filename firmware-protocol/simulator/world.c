#include "world.h"

#include <math.h>
#include <stdlib.h>

#define RADIANS (M_PI / 180)
#define TURN_DEGREES 90.0
#define TURN_SECONDS 0.5

static double roll_degrees, pitch_degrees, heading_before_turn;
static double turn_start = INFINITY;

static double turn_phase(double time) {
    return fmin(1, fmax(0, (time - turn_start) / TURN_SECONDS));
}

static double heading_at(double time) {
    double phase = turn_phase(time);
    return heading_before_turn + TURN_DEGREES * (phase - sin(2 * M_PI * phase) / (2 * M_PI));
}

static void turn_axes(double *first, double *second, double degrees) {
    double c = cos(degrees * RADIANS), s = sin(degrees * RADIANS), was = *first;
    *first = c * was + s * *second;
    *second = c * *second - s * was;
}

static void into_board(double time, double north, double down, double out[3]) {
    double x = north, y = 0, z = down;
    turn_axes(&x, &y, heading_at(time));
    turn_axes(&z, &x, pitch_degrees);
    turn_axes(&y, &z, roll_degrees);
    out[0] = x;
    out[1] = -y;
    out[2] = -z;
}

void world_place(double roll, double pitch, double heading) {
    roll_degrees = roll;
    pitch_degrees = pitch;
    heading_before_turn = heading;
}

void world_turn(double now) {
    heading_before_turn = heading_at(now);
    turn_start = now;
}

void world_rate(double time, double degrees_per_second[3]) {
    into_board(time, 0, TURN_DEGREES / TURN_SECONDS * (1 - cos(2 * M_PI * turn_phase(time))), degrees_per_second);
}

void world_force(double time, double g[3]) {
    into_board(time, 0, -1, g);
}

void world_field(double time, double microtesla[3]) {
    into_board(time, 50 * cos(60 * RADIANS), 50 * sin(60 * RADIANS), microtesla);
}

int16_t world_digitise(double value, double noise, double counts_per_unit) {
    double size = sqrt(-2 * log(1 - drand48()));
    double counts = (value + noise * size * cos(2 * M_PI * drand48())) * counts_per_unit;
    return (int16_t)fmin(INT16_MAX, fmax(INT16_MIN, round(counts)));
}
