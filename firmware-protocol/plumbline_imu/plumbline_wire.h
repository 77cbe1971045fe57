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

/* For the fields of plumbline_position that the receiver does not give. Zero would be taken as a reading. */
#define PLUMBLINE_NO_SATELLITES 0xFFu
#define PLUMBLINE_NO_ALTITUDE (-2147483647L - 1)
#define PLUMBLINE_NO_CLIMB (-32767 - 1)
#define PLUMBLINE_NO_HDOP 0xFFFFu

/* The states of a board. */
enum {
    PLUMBLINE_WORKING = 0,
    PLUMBLINE_NO_SENSOR = 1,
    PLUMBLINE_BUS_STUCK = 2,
    PLUMBLINE_UNKNOWN_CHIP = 3, /* with its identity in place of the chip's name, such as "0x75" */
    PLUMBLINE_WRONG_SCALE = 4
};

/* The qualities of a position. */
enum {
    PLUMBLINE_FIX_UNSTATED = 0,
    PLUMBLINE_FIX_2D = 1,
    PLUMBLINE_FIX_3D = 2,
    PLUMBLINE_FIX_DIFFERENTIAL = 3,
    PLUMBLINE_FIX_RTK_FLOAT = 4,
    PLUMBLINE_FIX_RTK_FIXED = 5
};

typedef struct {
    uint8_t setup;             /* change it whenever a scale changes */
    uint8_t state;             /* PLUMBLINE_WORKING, or the reason why not */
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

typedef struct {
    uint8_t quality;
    uint8_t satellites;   /* in use */
    int32_t latitude;     /* 1e-7 deg, north positive */
    int32_t longitude;    /* 1e-7 deg, east positive */
    int32_t altitude;     /* mm above mean sea level */
    int16_t climb;        /* cm/s, upwards */
    uint16_t hdop;        /* hundredths */
    uint32_t utc_seconds; /* since 1970; 0 if not known */
    uint16_t utc_millis;
} plumbline_position;

/* Each fills frame with the bytes to send, and returns their number. */
size_t plumbline_encode_board(uint8_t frame[PLUMBLINE_FRAME_MAX], const plumbline_board *board);
size_t plumbline_encode_sample(uint8_t frame[PLUMBLINE_FRAME_MAX], const plumbline_sample *sample);
size_t plumbline_encode_speeds(uint8_t frame[PLUMBLINE_FRAME_MAX], const plumbline_speeds *speeds);
size_t plumbline_encode_pressure(uint8_t frame[PLUMBLINE_FRAME_MAX], float pascals);
size_t plumbline_encode_position(uint8_t frame[PLUMBLINE_FRAME_MAX], const plumbline_position *position);

#ifdef __cplusplus
}
#endif

#endif
