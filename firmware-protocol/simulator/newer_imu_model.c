#include "newer_imu_model.h"

#include <string.h>

#include "world.h"

enum { ST_WHO_AM_I = 0x0F, CTRL1_XL = 0x10, CTRL2_G = 0x11, CTRL3_C = 0x12, ST_STATUS = 0x1E, ST_OUTPUTS = 0x20 };
enum { ST_FIFO_MODE = 0x0A, ST_FIFO_STATUS = 0x3A, WORDS_OUT = 0x3E, TAGGED_OUT = 0x78, IF_INC = 0x04 };
enum { DEVICE_CONFIG = 0x11, FIFO_CONFIG = 0x16, TDK_OUTPUTS = 0x1D, INT_STATUS = 0x2D, FIFO_COUNT = 0x2E, FIFO_DATA = 0x30 };
enum { SIGNAL_PATH_RESET = 0x4B, PWR_MGMT0 = 0x4E, GYRO_CONFIG0 = 0x4F, ACCEL_CONFIG0 = 0x50, FIFO_CONFIG1 = 0x5F };

typedef enum { WORDS, TAGGED, PACKETS } fifo_kind;

typedef struct {
    const char *name;
    uint8_t identity;
    fifo_kind kind;
    double temperature_counts;
    int fifo_size;
} chip_model;

static const chip_model CHIPS[] = {
    {"LSM6DS3", 0x69, WORDS, 16, 8184},       {"LSM6DS3TR-C", 0x6A, WORDS, 256, 4092},
    {"LSM6DSO", 0x6C, TAGGED, 256, 3584},     {"ISM330DHCX", 0x6B, TAGGED, 256, 3584},
    {"ICM-42688-P", 0x47, PACKETS, 132.48, 2048},
};

/* The chip's clock is slow, so that a nominal period is not good enough for a timestamp. */
#define PACE 0.985

/* For so long after it is switched on, the gyro gives nonsense. */
#define GYRO_START_SECONDS 0.04

static const chip_model *chip;
static uint8_t regs[256], fifo[8192];
static int fifo_length, bytes_taken;
static bool overrun, spoil_next;
static double time_now, started_at;

void newer_imu_power_on(void) {
    memset(regs, 0, sizeof regs);
    fifo_length = 0;
    if (chip->kind == PACKETS) {
        regs[0x75] = chip->identity;
        regs[0x4D] = 0x91;
        regs[0x65] = 0x10;
        regs[GYRO_CONFIG0] = regs[ACCEL_CONFIG0] = 0x06;
    } else {
        regs[ST_WHO_AM_I] = chip->identity;
        regs[CTRL3_C] = IF_INC;
    }
}

bool newer_imu_choose(const char *name) {
    for (size_t i = 0; i < sizeof CHIPS / sizeof *CHIPS; i++) {
        if (strcmp(name, CHIPS[i].name) == 0) {
            chip = &CHIPS[i];
            newer_imu_power_on();
            return true;
        }
    }
    return false;
}

static uint8_t fifo_take(void) {
    uint8_t oldest = fifo_length > 0 ? fifo[0] : 0xFF;
    if (fifo_length > 0) {
        memmove(fifo, fifo + 1, (size_t)--fifo_length);
        bytes_taken++;
    }
    return oldest;
}

static void fifo_put(const uint8_t *bytes, int count) {
    while (fifo_length + count > chip->fifo_size) {
        fifo_take();
        overrun = true;
    }
    memcpy(fifo + fifo_length, bytes, (size_t)count);
    fifo_length += count;
}

static void queue_sample(void) {
    static const uint8_t HEADER = 0x68, GYRO_TAG = 1 << 3, ACCEL_TAG = 2 << 3, NONSENSE[12] = {0xFF, 0x7F, 0xFF, 0x7F};
    bool continuous = (regs[ST_FIFO_MODE] & 7) == 6;
    if (chip->kind == PACKETS && (regs[FIFO_CONFIG] & 0xC0) && (regs[FIFO_CONFIG1] & 3) == 3) {
        uint8_t tail[3] = {(uint8_t)((WORLD_CELSIUS - 25) * 2.07), 0, 0};
        fifo_put(&HEADER, 1);
        fifo_put(regs + TDK_OUTPUTS + 2, 12);
        fifo_put(tail, 3);
    } else if (chip->kind == WORDS && continuous && regs[0x08] == 0x09 && regs[ST_FIFO_MODE] >> 3 == regs[CTRL2_G] >> 4) {
        fifo_put(spoil_next ? NONSENSE : regs + ST_OUTPUTS + 2, 12);
        spoil_next = false;
    } else if (chip->kind == TAGGED && continuous && regs[0x09] == 0x11 * (regs[CTRL2_G] >> 4)) {
        /* The order within one instant is not promised, so it changes. */
        static int turn;
        for (int i = 0; i < 2; i++) {
            bool gyro = (i + turn) % 2;
            fifo_put(gyro ? &GYRO_TAG : &ACCEL_TAG, 1);
            fifo_put(regs + ST_OUTPUTS + (gyro ? 2 : 8), 6);
        }
        turn++;
    }
}

void newer_imu_slip(void) {
    queue_sample();
    for (int i = 0; i < (chip->kind == TAGGED ? 7 : 2); i++) {
        fifo_take();
    }
}

static void store(uint8_t reg, const double *values, int count, double noise, double counts_per_unit) {
    bool big_endian = chip->kind == PACKETS;
    for (int i = 0; i < count; i++) {
        uint16_t counts = (uint16_t)world_digitise(values[i], noise, counts_per_unit);
        regs[reg + 2 * i + !big_endian] = counts >> 8;
        regs[reg + 2 * i + big_endian] = counts & 0xFF;
    }
}

static double hertz(void) {
    static const double TDK[16] = {[6] = 1000, [7] = 200, [8] = 100, [9] = 50, [10] = 25};
    static const double ST[16] = {0, 12.5, 26, 52, 104, 208, 416};
    return chip->kind == PACKETS ? (regs[PWR_MGMT0] == 0x0F) * TDK[regs[GYRO_CONFIG0] & 15] : ST[regs[CTRL2_G] >> 4];
}

static void measure(double time) {
    static const double ST_MILLI_G[4] = {0.061, 0.488, 0.122, 0.244};
    bool tdk = chip->kind == PACKETS;
    double values[3] = {WORLD_CELSIUS - 25, 0, 0};
    store(tdk ? TDK_OUTPUTS : ST_OUTPUTS, values, 1, 0.03, chip->temperature_counts);
    world_force(time, values);
    store(tdk ? TDK_OUTPUTS + 2 : ST_OUTPUTS + 8, values, 3, 0.002,
          tdk ? 2048 << (regs[ACCEL_CONFIG0] >> 5) : 1000 / ST_MILLI_G[regs[CTRL1_XL] >> 2 & 3]);
    world_rate(time, values);
    values[0] = time < started_at + GYRO_START_SECONDS ? -3000 : values[0];
    store(tdk ? TDK_OUTPUTS + 8 : ST_OUTPUTS + 2, values, 3, 0.05,
          tdk ? 16.384 * (1 << (regs[GYRO_CONFIG0] >> 5)) : 1000 / (8.75 * (1 << (regs[CTRL2_G] >> 2 & 3))));
    regs[tdk ? INT_STATUS : ST_STATUS] = tdk ? 0x08 : 0x07;
}

void newer_imu_advance(double now) {
    double rate = hertz() * PACE;
    started_at = rate > 0 ? started_at : now;
    for (long at = (long)(time_now * rate) + 1; at <= (long)(now * rate); at++) {
        measure(at / rate);
        queue_sample();
    }
    time_now = now;
}

uint8_t newer_imu_next(uint8_t reg) {
    if (chip->kind == PACKETS) {
        return reg == FIFO_DATA ? reg : reg + 1;
    }
    if (chip->kind == WORDS ? reg == WORDS_OUT + 1 : reg == TAGGED_OUT + 6) {
        return chip->kind == WORDS ? WORDS_OUT : TAGGED_OUT;
    }
    return regs[CTRL3_C] & IF_INC ? reg + 1 : reg;
}

uint8_t newer_imu_read(uint8_t reg) {
    uint8_t value = regs[reg];
    if (chip->kind == PACKETS) {
        regs[reg] = reg == INT_STATUS ? 0 : value;
        return reg == FIFO_DATA ? fifo_take() : (reg & ~1) != FIFO_COUNT ? value : (uint8_t)(reg & 1 ? fifo_length : fifo_length >> 8);
    }
    if (chip->kind == WORDS ? (reg & ~1) == WORDS_OUT : reg >= TAGGED_OUT && reg <= TAGGED_OUT + 6) {
        return fifo_take();
    }
    /* It is reading the gyro, and not the status, that clears the flag. */
    regs[ST_STATUS] = reg == ST_OUTPUTS + 7 ? 0 : regs[ST_STATUS];
    int unread = fifo_length / (chip->kind == WORDS ? 2 : 7);
    const int status[3] = {unread, unread >> 8 | overrun << 6, chip->kind == WORDS ? bytes_taken / 2 % 6 : 0};
    return reg >= ST_FIFO_STATUS && reg < ST_FIFO_STATUS + 3 ? (uint8_t)status[reg - ST_FIFO_STATUS] : value;
}

void newer_imu_write(uint8_t reg, uint8_t value) {
    bool tdk = chip->kind == PACKETS;
    if (reg == (tdk ? DEVICE_CONFIG : CTRL3_C) && (value & 1)) {
        newer_imu_power_on();
        return;
    }
    regs[reg] = value;
    if (tdk ? reg == SIGNAL_PATH_RESET && (value & 2) : reg == ST_FIFO_MODE && (value & 7) == 0) {
        fifo_length = bytes_taken = 0;
        overrun = false;
        spoil_next = true;
    }
}
