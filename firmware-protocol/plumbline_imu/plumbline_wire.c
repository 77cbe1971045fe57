#include "plumbline_wire.h"

enum { BOARD = 0x11, SIX_AXES = 0x12, NINE_AXES = 0x13, SPEEDS = 0x14, PRESSURE = 0x15, POSITION = 0x16 };

/* The body is laid out behind the opening zero and the first length byte, so that it can be stuffed in place. */
enum { BODY_AT = 2, CHIP_NAME_LENGTH = 16 };

/* C99 has no static assertion: the array's size is negative where a float is not four bytes. */
typedef char float_has_four_bytes[sizeof(float) == 4 ? 1 : -1];

static uint8_t *put16(uint8_t *at, uint16_t value) {
    at[0] = (uint8_t)value;
    at[1] = (uint8_t)(value >> 8);
    return at + 2;
}

static uint8_t *put32(uint8_t *at, uint32_t value) {
    return put16(put16(at, (uint16_t)value), (uint16_t)(value >> 16));
}

static uint8_t *put_float(uint8_t *at, float value) {
    union {
        float value;
        uint32_t bits;
    } same;
    same.value = value;
    return put32(at, same.bits);
}

static uint8_t *put_axes(uint8_t *at, const int16_t axes[3]) {
    for (int i = 0; i < 3; i++) {
        at = put16(at, (uint16_t)axes[i]);
    }
    return at;
}

/* Bit by bit, because a table would take half of an Uno's memory. */
static uint32_t crc32(const uint8_t *at, const uint8_t *end) {
    uint32_t crc = UINT32_C(0xFFFFFFFF);
    while (at < end) {
        crc ^= *at++;
        for (uint8_t bit = 0; bit < 8; bit++) {
            crc = crc & 1 ? (crc >> 1) ^ UINT32_C(0xEDB88320) : crc >> 1;
        }
    }
    return ~crc;
}

/* Adds the checksum and the zeros. No piece reaches 254 bytes, so stuffing only turns each zero into a length. */
static size_t finish(uint8_t *frame, uint8_t *end) {
    uint8_t *length = frame + 1;
    end = put32(end, crc32(frame + BODY_AT, end));
    frame[0] = 0;
    *end = 0;
    for (uint8_t *at = frame + BODY_AT; at <= end; at++) {
        if (*at == 0) {
            *length = (uint8_t)(at - length);
            length = at;
        }
    }
    return (size_t)(end - frame) + 1;
}

size_t plumbline_encode_board(uint8_t frame[PLUMBLINE_FRAME_MAX], const plumbline_board *board) {
    const char *name = board->chip ? board->chip : "";
    uint8_t *at = frame + BODY_AT;
    *at++ = BOARD;
    *at++ = board->setup;
    *at++ = board->state;
    at = put32(at, board->serial);
    at = put_float(at, board->hertz);
    at = put_float(at, board->gyro_counts);
    at = put_float(at, board->accel_counts);
    at = put_float(at, board->mag_counts);
    at = put_float(at, board->temperature_counts);
    at = put_float(at, board->temperature_at_zero);
    for (int i = 0; i < CHIP_NAME_LENGTH; i++) {
        *at++ = (uint8_t)(*name ? *name++ : 0);
    }
    return finish(frame, at);
}

size_t plumbline_encode_sample(uint8_t frame[PLUMBLINE_FRAME_MAX], const plumbline_sample *sample) {
    uint8_t *at = frame + BODY_AT;
    *at++ = sample->has_mag ? NINE_AXES : SIX_AXES;
    *at++ = sample->setup;
    at = put16(at, sample->sequence);
    at = put32(at, sample->micros);
    at = put_axes(at, sample->gyro);
    at = put_axes(at, sample->accel);
    at = put16(at, (uint16_t)sample->temperature);
    if (sample->has_mag) {
        at = put_axes(at, sample->mag);
    }
    return finish(frame, at);
}

size_t plumbline_encode_speeds(uint8_t frame[PLUMBLINE_FRAME_MAX], const plumbline_speeds *speeds) {
    uint8_t *at = frame + BODY_AT;
    *at++ = SPEEDS;
    at = put16(at, speeds->airspeed);
    at = put16(at, speeds->ground_speed);
    at = put16(at, speeds->track);
    return finish(frame, at);
}

size_t plumbline_encode_pressure(uint8_t frame[PLUMBLINE_FRAME_MAX], float pascals) {
    uint8_t *at = frame + BODY_AT;
    *at++ = PRESSURE;
    return finish(frame, put_float(at, pascals));
}

size_t plumbline_encode_position(uint8_t frame[PLUMBLINE_FRAME_MAX], const plumbline_position *position) {
    uint8_t *at = frame + BODY_AT;
    *at++ = POSITION;
    *at++ = position->quality;
    *at++ = position->satellites;
    at = put32(at, (uint32_t)position->latitude);
    at = put32(at, (uint32_t)position->longitude);
    at = put32(at, (uint32_t)position->altitude);
    at = put16(at, (uint16_t)position->climb);
    at = put16(at, position->hdop);
    at = put32(at, position->utc_seconds);
    at = put16(at, position->utc_millis);
    return finish(frame, at);
}
