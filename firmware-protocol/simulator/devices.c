#include "devices.h"

#include <stdio.h>
#include <string.h>

#include "barometer_model.h"
#include "compass_model.h"
#include "imu_model.h"
#include "world.h"

enum { CLOCK_ADDRESS = 0x68, BMP280_ADDRESS = 0x76, BME280_ADDRESS = 0x77 };

typedef struct {
    void (*advance)(double now);
    uint8_t (*read)(uint8_t reg);
    void (*write)(uint8_t reg, uint8_t value);
    uint8_t pointer;
} device;

static void clock_advance(double now) {
    (void)now;
}

/* A DS3231. What it gives beyond its own registers is not defined, so it gives what passes for an ICM's bank. */
static uint8_t clock_read(uint8_t reg) {
    static const uint8_t DATE[] = {0x20, 0x41, 0x09, 0x03, 0x28, 0x11, 0x25};
    return reg < sizeof DATE ? DATE[reg] : 0x20;
}

static void clock_write(uint8_t reg, uint8_t value) {
    fprintf(stderr, "trespass: wrote 0x%02X to register 0x%02X of the clock\n", value, reg);
}

static device imu = {imu_advance, imu_read, imu_write, 0};
static device compass = {compass_advance, compass_read, compass_write, 0};
static device barometer = {barometer_advance, barometer_read, barometer_write, 0};
static device calendar = {clock_advance, clock_read, clock_write, 0};
static device *selected;
static uint8_t imu_at, barometer_at;
static bool is_plugged = true, has_clock, pointer_is_next;

bool devices_choose(const char *name, uint8_t address) {
    imu_at = address;
    return imu_choose(name);
}

static void power_barometer(uint8_t address) {
    barometer_at = address;
    barometer_power_on(address == BMP280_ADDRESS ? BMP280 : BME280);
}

bool devices_apply(const char *event, double now) {
    unsigned identity;
    double ratio;
    if (strcmp(event, "turn") == 0) {
        world_turn(now);
    } else if (strcmp(event, "unplug") == 0) {
        is_plugged = false;
    } else if (strcmp(event, "plug") == 0) {
        if (!is_plugged) {
            imu_power_on();
        }
        is_plugged = true;
    } else if (strcmp(event, "magnet") == 0 || strcmp(event, "no-magnet") == 0) {
        compass_set_magnet(strcmp(event, "magnet") == 0);
    } else if (strcmp(event, "reset") == 0) {
        imu_power_on();
    } else if (strcmp(event, "reset-compass") == 0) {
        compass_power_down();
    } else if (strcmp(event, "BMP280") == 0 || strcmp(event, "BME280") == 0) {
        power_barometer(strcmp(event, "BMP280") == 0 ? BMP280_ADDRESS : BME280_ADDRESS);
    } else if (strcmp(event, "DS3231") == 0) {
        has_clock = true;
    } else if (strcmp(event, "slip") == 0) {
        imu_slip();
    } else if (sscanf(event, "identity=%x", &identity) == 1) {
        imu_set_identity((uint8_t)identity);
    } else if (sscanf(event, "gain=%lf", &ratio) == 1) {
        imu_set_accel_gain(ratio);
    } else if (sscanf(event, "pace=%lf", &ratio) == 1) {
        imu_set_pace(ratio);
    } else {
        return false;
    }
    return true;
}

static device *answering(uint8_t address) {
    if (has_clock && address == CLOCK_ADDRESS) {
        return &calendar;
    }
    if (!is_plugged) {
        return NULL;
    }
    if (address == imu_at) {
        return &imu;
    }
    if (barometer_at && address == barometer_at) {
        return &barometer;
    }
    return address == COMPASS_ADDRESS && imu_bypasses() ? &compass : NULL;
}

bool devices_start(uint8_t address, double now) {
    if (address != COMPASS_ADDRESS && (address & ~1) != 0x68 && (address & ~1) != BMP280_ADDRESS) {
        fprintf(stderr, "trespass: tried address 0x%02X\n", address);
    }
    selected = answering(address);
    pointer_is_next = true;
    if (selected) {
        selected->advance(now);
    }
    return selected != NULL;
}

void devices_write(uint8_t byte) {
    if (pointer_is_next) {
        selected->pointer = byte;
    } else {
        selected->write(selected->pointer++, byte);
    }
    pointer_is_next = false;
}

uint8_t devices_read(void) {
    bool stays = selected == &imu && imu_is_fifo(imu.pointer);
    return selected->read(stays ? selected->pointer : selected->pointer++);
}
