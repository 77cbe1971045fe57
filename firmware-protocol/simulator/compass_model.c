#include "compass_model.h"

#include <string.h>

#include "world.h"

enum { READY = 0x01, OVERFLOW = 0x08, SIXTEEN_BITS = 0x10, FUSE_MODE = 0x0F, ASA_AT = 0x10 };

/* Far apart, so that firmware which ignores or misorders them gets the wrong heading. */
static const uint8_t ASA[3] = {190, 100, 160};

static bool is_ak8963, magnet_near, frozen;
static uint8_t regs[256], st1, st2, control;
static long last_tick;

void compass_power_on(compass_kind kind) {
    is_ak8963 = kind == AK8963;
    st1 = is_ak8963 ? 0x02 : 0x10;
    st2 = is_ak8963 ? 0x09 : 0x18;
    control = is_ak8963 ? 0x0A : 0x31;
    frozen = false;
    memset(regs, 0, sizeof regs);
    regs[0] = 0x48;
    regs[1] = is_ak8963 ? 0x9A : 0x09;
}

void compass_power_down(void) {
    regs[control] = 0;
}

void compass_set_magnet(bool near) {
    magnet_near = near;
}

static double hertz(void) {
    static const double AK8963_MODES[16] = {[2] = 8, [6] = 100};
    static const double AK09916_MODES[16] = {[2] = 10, [4] = 20, [6] = 50, [8] = 100};
    return (is_ak8963 ? AK8963_MODES : AK09916_MODES)[regs[control] & 0x0F];
}

static void measure(double time) {
    double field[3];
    world_field(time, field);
    double own[3] = {is_ak8963 ? field[1] : field[0], is_ak8963 ? field[0] : -field[1], -field[2]};
    for (int i = 0; i < 3; i++) {
        double step = 0.15;
        if (is_ak8963) {
            step *= (regs[control] & SIXTEEN_BITS ? 1 : 4) * ((ASA[i] - 128) / 256.0 + 1);
        }
        uint16_t counts = (uint16_t)world_digitise(own[i] + (magnet_near ? 2000 : 0), 0.3, 1 / step);
        regs[st1 + 1 + 2 * i] = counts & 0xFF;
        regs[st1 + 2 + 2 * i] = counts >> 8;
    }
    regs[st1] = READY;
    regs[st2] = magnet_near ? OVERFLOW : 0;
}

void compass_advance(double now) {
    long tick = (long)(now * hertz());
    if (hertz() > 0 && tick != last_tick && !frozen) {
        measure(tick / hertz());
    }
    last_tick = tick;
}

uint8_t compass_read(uint8_t reg) {
    if (is_ak8963 && reg >= ASA_AT && reg < ASA_AT + 3) {
        return (regs[control] & 0x0F) == FUSE_MODE ? ASA[reg - ASA_AT] : 0;
    }
    if (reg > st1 && reg <= st2) {
        regs[st1] = 0;
        frozen = reg != st2;
    }
    return regs[reg];
}

void compass_write(uint8_t reg, uint8_t value) {
    bool by_way_of_power_down = (regs[control] & 0x0F) == 0 || (value & 0x0F) == 0;
    if (reg == control && by_way_of_power_down) {
        regs[control] = value;
    }
}
