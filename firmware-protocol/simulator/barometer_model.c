#include "barometer_model.h"

#include <string.h>

enum { TRIM_AT = 0x88, IDENTITY_AT = 0xD0, CONTROL = 0xF4, CONFIG = 0xF5, PRESSURE_AT = 0xF7, TEMPERATURE_AT = 0xFA };
enum { MODE = 0x03, PRESSURE_OVERSAMPLING = 0x1C, TEMPERATURE_OVERSAMPLING = 0xE0 };

#define NOT_MEASURED 0x80000
#define MEASURING_SECONDS 0.023

static const int32_t TRIM[12] = {27504, 26435, -1000, 36477, -10685, 3024, 2855, 140, -7, 15500, -14600, 6000};

static uint8_t regs[256];
static double time_now, ready_at;

static void store(uint8_t reg, uint32_t twenty_bits) {
    regs[reg] = (uint8_t)(twenty_bits >> 12);
    regs[reg + 1] = (uint8_t)(twenty_bits >> 4);
    regs[reg + 2] = (uint8_t)(twenty_bits << 4);
}

void barometer_power_on(uint8_t identity) {
    memset(regs, 0, sizeof regs);
    regs[IDENTITY_AT] = identity;
    for (int i = 0; i < 12; i++) {
        regs[TRIM_AT + 2 * i] = (uint8_t)TRIM[i];
        regs[TRIM_AT + 2 * i + 1] = (uint8_t)((uint16_t)TRIM[i] >> 8);
    }
    store(PRESSURE_AT, NOT_MEASURED);
    store(TEMPERATURE_AT, NOT_MEASURED);
}

void barometer_advance(double now) {
    time_now = now;
    if ((regs[CONTROL] & MODE) == MODE && now >= ready_at) {
        store(PRESSURE_AT, regs[CONTROL] & PRESSURE_OVERSAMPLING ? 415148 : NOT_MEASURED);
        store(TEMPERATURE_AT, regs[CONTROL] & TEMPERATURE_OVERSAMPLING ? 519888 : NOT_MEASURED);
    }
}

uint8_t barometer_read(uint8_t reg) {
    return regs[reg];
}

void barometer_write(uint8_t reg, uint8_t value) {
    if (reg == CONTROL || (reg == CONFIG && (regs[CONTROL] & MODE) == 0)) {
        regs[reg] = value;
        ready_at = time_now + MEASURING_SECONDS;
    }
}
