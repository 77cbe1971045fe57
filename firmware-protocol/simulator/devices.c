#include "devices.h"

#include <stdio.h>
#include <string.h>

#include "barometer_model.h"
#include "compass_model.h"
#include "imu_model.h"
#include "newer_imu_model.h"
#include "separate_models.h"
#include "world.h"

enum { CLOCK_ADDRESS = 0x68, BMP280_ADDRESS = 0x76, BME280_ADDRESS = 0x77 };

typedef struct {
    void (*advance)(double now);
    uint8_t (*read)(uint8_t reg);
    void (*write)(uint8_t reg, uint8_t value);
    uint8_t (*next)(uint8_t reg); /* where a burst goes on */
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

static void never_write(uint8_t reg, uint8_t value) {
    fprintf(stderr, "trespass: wrote 0x%02X to register 0x%02X of a stranger\n", value, reg);
}

/* A BNO055, which has the pitot sensor's address. Its first registers pass for a stale reading of one. */
static uint8_t bno055_read(uint8_t reg) {
    static const uint8_t IDENTITIES[] = {0xA0, 0xFB, 0x32, 0x0F, 0x11, 0x03, 0x15};
    return reg < sizeof IDENTITIES ? IDENTITIES[reg] : 0;
}

static uint8_t following(uint8_t reg) {
    return reg + 1;
}

static uint8_t imu_next(uint8_t reg) {
    return imu_is_fifo(reg) ? reg : reg + 1;
}

static device imu = {imu_advance, imu_read, imu_write, imu_next, 0};
static device newer_imu = {newer_imu_advance, newer_imu_read, newer_imu_write, newer_imu_next, 0};
static device compass = {compass_advance, compass_read, compass_write, following, 0};
static device separate_compass = {separate_compass_advance, separate_compass_read, separate_compass_write,
                                  separate_compass_next, 0};
static device barometer = {barometer_advance, barometer_read, barometer_write, following, 0};
static device calendar = {clock_advance, clock_read, never_write, following, 0};
static device pitot = {pitot_advance, pitot_read, never_write, following, 0};
static device bno055 = {clock_advance, bno055_read, never_write, following, 0};
static device *selected, *at_pitots_address;
static uint8_t imu_at, barometer_at, separate_compass_at;
static bool is_plugged = true, is_newer, has_compass = true, has_clock, pointer_is_next;

bool devices_choose(const char *name, uint8_t address) {
    imu_at = address;
    is_newer = newer_imu_choose(name);
    return is_newer || imu_choose(name);
}

static void power_imu(void) {
    is_newer ? newer_imu_power_on() : imu_power_on();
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
            power_imu();
        }
        is_plugged = true;
    } else if (strcmp(event, "magnet") == 0 || strcmp(event, "no-magnet") == 0) {
        compass_set_magnet(strcmp(event, "magnet") == 0);
    } else if (strcmp(event, "reset") == 0) {
        power_imu();
    } else if (strcmp(event, "reset-compass") == 0) {
        compass_power_down();
        separate_compass_power_on(separate_compass_at);
    } else if (strcmp(event, "no-compass") == 0) {
        has_compass = false;
    } else if (strcmp(event, "QMC5883L") == 0 || strcmp(event, "LIS3MDL") == 0) {
        separate_compass_at = event[0] == 'Q' ? QMC5883L_ADDRESS : LIS3MDL_ADDRESS;
        separate_compass_power_on(separate_compass_at);
    } else if (strcmp(event, "MS4525DO") == 0 || strcmp(event, "BNO055") == 0) {
        at_pitots_address = event[0] == 'M' ? &pitot : &bno055;
    } else if (sscanf(event, "pitot=%lf", &ratio) == 1) {
        pitot_set_pascals(ratio);
    } else if (sscanf(event, "celsius=%lf", &ratio) == 1) {
        imu_set_celsius(ratio);
    } else if (strcmp(event, "revision-C") == 0) {
        imu_make_revision_c();
    } else if (strcmp(event, "BMP280") == 0 || strcmp(event, "BME280") == 0) {
        power_barometer(strcmp(event, "BMP280") == 0 ? BMP280_ADDRESS : BME280_ADDRESS);
    } else if (strcmp(event, "DS3231") == 0) {
        has_clock = true;
    } else if (strcmp(event, "slip") == 0) {
        is_newer ? newer_imu_slip() : imu_slip();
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
        return is_newer ? &newer_imu : &imu;
    }
    if (address == MS4525_ADDRESS || (separate_compass_at && address == separate_compass_at)) {
        return address == MS4525_ADDRESS ? at_pitots_address : &separate_compass;
    }
    if (barometer_at && address == barometer_at) {
        return &barometer;
    }
    return address == COMPASS_ADDRESS && has_compass && !is_newer && imu_bypasses() ? &compass : NULL;
}

bool devices_start(uint8_t address, double now) {
    static const uint8_t ALLOWED[] = {0x0C, 0x0D, 0x1C, 0x1E, 0x28, 0x68, 0x69, 0x6A, 0x6B, 0x76, 0x77};
    if (!memchr(ALLOWED, address, sizeof ALLOWED)) {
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
    if (pointer_is_next && selected != at_pitots_address) {
        selected->pointer = byte;
    } else {
        selected->write(selected->pointer++, byte);
    }
    pointer_is_next = false;
}

uint8_t devices_read(void) {
    uint8_t reg = selected->pointer;
    selected->pointer = selected->next(reg);
    return selected->read(reg);
}
