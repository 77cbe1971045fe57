#include "separate_models.h"

#include <string.h>

#include "world.h"

static bool is_qmc;
static uint8_t regs[128];
static long last_tick;

void separate_compass_power_on(uint8_t address) {
    is_qmc = address == QMC5883L_ADDRESS;
    memset(regs, 0, sizeof regs);
    if (is_qmc) {
        regs[0x0C] = 0x01;
        regs[0x0D] = 0xFF;
    } else {
        regs[0x0F] = 0x3D;
        regs[0x20] = 0x10;
        regs[0x22] = 0x03;
    }
}

void separate_compass_advance(double now) {
    static const double QMC_HERTZ[4] = {10, 50, 100, 200};
    double hertz = is_qmc ? ((regs[0x09] & 3) == 1) * QMC_HERTZ[regs[0x09] >> 2 & 3]
                          : ((regs[0x22] & 3) == 0) * 0.625 * (1 << (regs[0x20] >> 2 & 7));
    long tick = (long)(now * hertz);
    if (hertz > 0 && tick != last_tick) {
        double field[3];
        world_field(tick / hertz, field);
        const double own[3] = {field[1], -field[0], field[2]};
        double counts_per_unit = is_qmc ? (regs[0x09] & 0x10 ? 30 : 120) : 68.42 / (1 + (regs[0x21] >> 5 & 3));
        for (int i = 0; i < 3; i++) {
            uint16_t counts = (uint16_t)world_digitise(own[i], 0.3, counts_per_unit);
            regs[(is_qmc ? 0 : 0x28) + 2 * i] = counts & 0xFF;
            regs[(is_qmc ? 0 : 0x28) + 2 * i + 1] = counts >> 8;
        }
        regs[is_qmc ? 0x06 : 0x27] = is_qmc ? 0x01 : 0x0F;
    }
    last_tick = tick;
}

/* An LIS3MDL moves on only if the register's number has its highest bit set. */
uint8_t separate_compass_next(uint8_t reg) {
    return is_qmc || (reg & 0x80) ? reg + 1 : reg;
}

uint8_t separate_compass_read(uint8_t reg) {
    if ((reg & 0x7F) == (is_qmc ? 0x00 : 0x2D)) {
        regs[is_qmc ? 0x06 : 0x27] = 0;
    }
    return regs[reg & 0x7F];
}

void separate_compass_write(uint8_t reg, uint8_t value) {
    regs[reg & 0x7F] = value;
}

#define PITOT_OFFSET_PASCALS 60
#define PSI 6894.757

static double pitot_pascals, pitot_read_at;
static uint32_t pitot_bytes;

void pitot_set_pascals(double pascals) {
    pitot_pascals = pascals;
}

void pitot_advance(double now) {
    double psi = (PITOT_OFFSET_PASCALS - pitot_pascals) / PSI;
    uint32_t pressure = (uint32_t)world_digitise(0.1 + 0.8 * (psi + 1) / 2, 1e-4, 16383);
    uint32_t temperature = (uint32_t)((WORLD_CELSIUS + 50) * 2047 / 200);
    uint32_t stale = now - pitot_read_at < 0.0005 ? 2 : 0;
    pitot_bytes = stale << 30 | pressure << 16 | temperature << 5;
    pitot_read_at = now;
}

uint8_t pitot_read(uint8_t ignored) {
    (void)ignored;
    uint8_t first = (uint8_t)(pitot_bytes >> 24);
    pitot_bytes <<= 8;
    return first;
}
