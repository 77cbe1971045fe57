/* Encodes version 1 of Plumbline's wire protocol. C99, with no allocation and no state; float must be IEEE 754. */
#ifndef PLUMBLINE_WIRE_H
#define PLUMBLINE_WIRE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The longest frame, which is the board frame, with both of its zeros. */
#define PLUMBLINE_FRAME_MAX 54

/* For a field of plumbline_speeds that has no fresh reading. */
#define PLUMBLINE_NO_SPEED 0xFFFFu

enum { PLUMBLINE_WORKING = 0, PLUMBLINE_NO_SENSOR = 1, PLUMBLINE_BUS_STUCK = 2 };

typedef struct {
    uint8_t setup;             /* change it whenever a scale changes */
    uint8_t state;             /* PLUMBLINE_WORKING, PLUMBLINE_NO_SENSOR or PLUMBLINE_BUS_STUCK */
    uint32_t serial;           /* 0 for none */
    float hertz;               /* nominal */
    float gyro_counts;         /* per deg/s */
    float accel_counts;        /* per g */
    float mag_counts;          /* per microtesla; 0 for none */
    float temperature_counts;  /* per deg C; 0 for none */
    float temperature_at_zero; /* deg C */
    const char *chip;          /* ASCII, cut at 16 characters; may be NULL */
} plumbline_board;

typedef struct {
    uint8_t setup;     /* of the board frame whose scales apply */
    uint16_t sequence; /* one more for each sample taken */
    uint32_t micros;
    int16_t gyro[3];
    int16_t accel[3];
    int16_t temperature;
    bool has_mag;   /* only when the reading is fresh */
    int16_t mag[3]; /* in the gyro's axes */
} plumbline_sample;

typedef struct {
    uint16_t airspeed;     /* true, cm/s */
    uint16_t ground_speed; /* cm/s */
    uint16_t track;        /* 0.01 deg clockwise from true north */
} plumbline_speeds;

/* Each fills frame with the bytes to send, and returns their number. */
size_t plumbline_encode_board(uint8_t frame[PLUMBLINE_FRAME_MAX], const plumbline_board *board);
size_t plumbline_encode_sample(uint8_t frame[PLUMBLINE_FRAME_MAX], const plumbline_sample *sample);
size_t plumbline_encode_speeds(uint8_t frame[PLUMBLINE_FRAME_MAX], const plumbline_speeds *speeds);

#ifdef __cplusplus
}
#endif

#endif
