#include "imu_model.h"

#include <string.h>

#include "compass_model.h"
#include "world.h"

enum { RESET = 0x80, SLEEP = 0x40, BYPASS = 0x02, I2C_MASTER = 0x20, READY = 0x01, BANK_SELECT = 0x7F };

enum { FIFO_ON = 0x40, MPU_FIFO_RESET = 0x04, ICM_FIFO_RESET_AT = 0x68, LARGEST_FIFO = 1024 };

#define DEAF_AFTER_RESET_SECONDS 0.05

typedef struct {
    uint8_t who_am_i, power, user_control, pin_config, ready_enable, ready_status, accel, gyro, temperature;
    uint8_t fifo_sources, fifo_count, fifo_data;
    uint8_t source_bits[7]; /* the bit of fifo_sources for each word of a sample, in the order of the registers */
} register_map;

static const register_map MPU = {0x75, 0x6B, 0x6A, 0x37, 0x38, 0x3A, 0x3B, 0x43, 0x41,
                                 0x23, 0x72, 0x74, {0x08, 0x08, 0x08, 0x80, 0x40, 0x20, 0x10}};
static const register_map ICM = {0x00, 0x06, 0x03, 0x0F, 0x11, 0x1A, 0x2D, 0x33, 0x39,
                                 0x67, 0x70, 0x72, {0x10, 0x10, 0x10, 0x02, 0x04, 0x08, 0x01}};

typedef struct {
    const char *name;
    const register_map *map;
    uint8_t identity, power_after_reset;
    bool ready_needs_enabling;
    compass_kind compass;
    double temperature_counts, temperature_at_zero;
    int fifo_size;
} chip_model;

static const chip_model CHIPS[] = {
    {"MPU-6050", &MPU, 0x68, 0x40, true, NO_COMPASS, 340, 36.53, 1024},
    {"MPU-6500", &MPU, 0x70, 0x01, false, NO_COMPASS, 333.87, 21, 512},
    {"MPU-9250", &MPU, 0x71, 0x01, false, AK8963, 333.87, 21, 512},
    {"ICM-20948", &ICM, 0xEA, 0x41, true, AK09916, 333.87, 21, 512},
};

typedef struct {
    double hertz;
    int range;
} channel;

static const chip_model *chip;
static uint8_t regs[4][256], bank;
static double time_now, deaf_until;
static uint8_t identity, fifo[LARGEST_FIFO];
static int fifo_first, fifo_length;
static double accel_gain = 1, celsius = WORLD_CELSIUS;
static bool is_revision_c;

/* The chip's clock is fast, so that a nominal period is not good enough for a timestamp. */
static double pace = 1.01;

static void reset(void) {
    memset(regs, 0, sizeof regs);
    bank = 0;
    fifo_length = 0;
    /* On an MPU this register is arbitrary, so give it the value that misleads. */
    regs[0][ICM.who_am_i] = 0xEA;
    regs[0][chip->map->who_am_i] = identity;
    /* The revision is in the lowest bit of each of the accelerometer's offsets. */
    regs[0][is_revision_c ? 0x07 : 0x09] = chip->map == &MPU;
    regs[0][chip->map->power] = chip->power_after_reset;
}

bool imu_choose(const char *name) {
    for (size_t i = 0; i < sizeof CHIPS / sizeof *CHIPS; i++) {
        if (strcmp(name, CHIPS[i].name) == 0) {
            chip = &CHIPS[i];
            identity = chip->identity;
            imu_power_on();
            /* As if the Arduino had been reset half-way through an earlier set-up. */
            bank = chip->map == &ICM ? 2 : 0;
            return true;
        }
    }
    return false;
}

void imu_power_on(void) {
    reset();
    compass_power_on(chip->compass);
}

void imu_set_identity(uint8_t value) {
    regs[0][chip->map->who_am_i] = identity = value;
}

void imu_set_accel_gain(double gain) {
    accel_gain = gain;
}

void imu_make_revision_c(void) {
    is_revision_c = true;
    accel_gain = 0.5;
    reset();
}

void imu_set_celsius(double value) {
    celsius = value;
}

void imu_set_pace(double ratio) {
    pace = ratio;
}

static uint8_t fifo_take(void) {
    if (fifo_length == 0) {
        return 0xFF;
    }
    uint8_t oldest = fifo[fifo_first];
    fifo_first = (fifo_first + 1) % LARGEST_FIFO;
    fifo_length--;
    return oldest;
}

/* A full FIFO loses its oldest byte. Its size is no multiple of a sample's, so what is left is out of step. */
static void fifo_put(uint8_t value) {
    if (fifo_length == chip->fifo_size) {
        fifo_take();
    }
    fifo[(fifo_first + fifo_length++) % LARGEST_FIFO] = value;
}

static void queue_sample(void) {
    const register_map *map = chip->map;
    for (int i = 0; i < 14 && (regs[0][map->user_control] & FIFO_ON); i++) {
        if (regs[0][map->fifo_sources] & map->source_bits[i / 2]) {
            fifo_put(regs[0][map->accel + i]);
        }
    }
}

void imu_slip(void) {
    queue_sample();
    fifo_take();
    fifo_take();
}

bool imu_is_fifo(uint8_t reg) {
    return bank == 0 && reg == chip->map->fifo_data;
}

bool imu_bypasses(void) {
    return chip->compass != NO_COMPASS && (regs[0][chip->map->pin_config] & BYPASS) &&
           !(regs[0][chip->map->user_control] & I2C_MASTER);
}

static channel mpu_channel(uint8_t config) {
    int low_pass = regs[0][0x1A] & 7;
    return (channel){(low_pass == 0 || low_pass == 7 ? 8000.0 : 1000.0) / (1 + regs[0][0x19]), config >> 3 & 3};
}

static channel icm_channel(uint8_t config, int divider, double unfiltered_hertz) {
    return (channel){config & 1 ? 1125.0 / (1 + divider) : unfiltered_hertz, config >> 1 & 3};
}

/* How many samples the channel would have taken by that time. */
static long tick(channel of, double time) {
    return (long)(time * of.hertz * pace);
}

static void store(uint8_t reg, const double *values, int count, double noise, double counts_per_unit) {
    for (int i = 0; i < count; i++) {
        uint16_t counts = (uint16_t)world_digitise(values[i], noise, counts_per_unit);
        regs[0][reg + 2 * i] = counts >> 8;
        regs[0][reg + 2 * i + 1] = counts & 0xFF;
    }
}

void imu_advance(double now) {
    const register_map *map = chip->map;
    double before = time_now;
    time_now = now;
    if (regs[0][map->power] & SLEEP) {
        return;
    }
    channel gyro = map == &ICM ? icm_channel(regs[2][0x01], regs[2][0x00], 9000) : mpu_channel(regs[0][0x1B]);
    channel accel = map == &ICM ? icm_channel(regs[2][0x14], (regs[2][0x10] & 0x0F) << 8 | regs[2][0x11], 4500)
                                : mpu_channel(regs[0][0x1C]);
    bool fresh = tick(gyro, now) > tick(gyro, before);
    /* Older samples than these would be pushed out of the FIFO anyway. */
    long first = tick(gyro, now) - LARGEST_FIFO / 12;
    for (long at = first > tick(gyro, before) ? first : tick(gyro, before) + 1; at <= tick(gyro, now); at++) {
        double time = at / (gyro.hertz * pace), values[3];
        world_force(tick(accel, time + 1e-7) / (accel.hertz * pace), values);
        store(map->accel, values, 3, 0.003, accel_gain * (16384 >> accel.range));
        world_rate(time, values);
        store(map->gyro, values, 3, 0.08, 131.072 / (1 << gyro.range));
        values[0] = celsius - chip->temperature_at_zero;
        store(map->temperature, values, 1, 0.03, chip->temperature_counts);
        queue_sample();
    }
    if (fresh && (!chip->ready_needs_enabling || (regs[0][map->ready_enable] & READY))) {
        regs[0][map->ready_status] = READY;
    }
}

uint8_t imu_read(uint8_t reg) {
    if (chip->map == &ICM && reg == BANK_SELECT) {
        return (uint8_t)(bank << 4);
    }
    if (imu_is_fifo(reg)) {
        return fifo_take();
    }
    if (bank == 0 && (reg & ~1) == chip->map->fifo_count) {
        return (uint8_t)(reg & 1 ? fifo_length : fifo_length >> 8);
    }
    uint8_t value = regs[bank][reg];
    if (bank == 0 && reg == chip->map->ready_status) {
        regs[0][reg] = 0;
    }
    return value;
}

void imu_write(uint8_t reg, uint8_t value) {
    if (time_now < deaf_until) {
        return;
    }
    if (chip->map == &ICM && reg == BANK_SELECT) {
        bank = value >> 4 & 3;
    } else if (bank == 0 && reg == chip->map->power && (value & RESET)) {
        reset();
        deaf_until = time_now + DEAF_AFTER_RESET_SECONDS;
    } else if (chip->map == &MPU && reg == MPU.user_control && (value & MPU_FIFO_RESET)) {
        fifo_length = (regs[0][reg] | value) & FIFO_ON ? fifo_length : 0;
        regs[0][reg] = value & ~MPU_FIFO_RESET;
    } else if (chip->map == &ICM && bank == 0 && reg == ICM_FIFO_RESET_AT) {
        fifo_length = value ? 0 : fifo_length;
    } else {
        regs[bank][reg] = value;
    }
}
