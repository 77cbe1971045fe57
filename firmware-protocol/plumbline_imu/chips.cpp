#include "chips.h"

#include "bus.h"

namespace {

const uint8_t WIDEST = 3;

// 42 Hz on an MPU and 51 Hz on an ICM. The next wider one is at or beyond half the sample rate, so vibration would alias.
const uint8_t LOW_PASS = 3;

const uint8_t MPU_WHO_AM_I = 0x75;
const uint8_t ICM_WHO_AM_I = 0x00, ICM_IDENTITY = 0xEA, ICM_BANK = 0x7F;

const Setting MPU_SETTINGS[] = {
    {0x1A, LOW_PASS},     // CONFIG
    {0x19, 4},            // SMPLRT_DIV: 1000 Hz / 5
    {0x1B, WIDEST << 3},  // GYRO_CONFIG
    {0x1C, WIDEST << 3},  // ACCEL_CONFIG
    {0x37, 0x02},         // INT_PIN_CFG: bypass to the magnetometer
    {0x1D, LOW_PASS},     // ACCEL_CONFIG_2; last, because the MPU-6050 has none
};

const Setting ICM_SETTINGS[] = {
    {0x0F, 0x02},                             // INT_PIN_CFG: bypass to the magnetometer
    {ICM_BANK, 2 << 4},
    {0x09, 1},                                // ODR_ALIGN_EN; before the dividers
    {0x00, 4},                                // GYRO_SMPLRT_DIV: 1125 Hz / 5
    {0x11, 4},                                // ACCEL_SMPLRT_DIV_2
    {0x01, LOW_PASS << 3 | WIDEST << 1 | 1},  // GYRO_CONFIG_1; bit 0 turns on filter and divider
    {0x14, LOW_PASS << 3 | WIDEST << 1 | 1},  // ACCEL_CONFIG
    {ICM_BANK, 0},
};

const uint8_t MPU_COUNT = sizeof MPU_SETTINGS / sizeof(Setting);
const uint8_t ICM_COUNT = sizeof ICM_SETTINGS / sizeof(Setting);

const Family OLD_MPU = {0x6B, 0x38, 0x3A, 0x3B, 8, 6, 200, MPU_SETTINGS, MPU_COUNT - 1};
const Family MPU = {0x6B, 0x38, 0x3A, 0x3B, 8, 6, 200, MPU_SETTINGS, MPU_COUNT};
const Family ICM = {0x06, 0x11, 0x1A, 0x2D, 6, 12, 225, ICM_SETTINGS, ICM_COUNT};

const Chip MPU_6050 = {"MPU-6050", &OLD_MPU, compass::NONE, 340, 36.53f};
const Chip MPU_6500 = {"MPU-6500", &MPU, compass::NONE, 333.87f, 21};
const Chip MPU_9250 = {"MPU-9250", &MPU, compass::AK8963, 333.87f, 21};
const Chip ICM_20948 = {"ICM-20948", &ICM, compass::AK09916, 333.87f, 21};

bool isIcm20948(uint8_t address) {
    // It keeps its bank through a reset of the Arduino. Look before writing: real-time clocks share this address.
    uint8_t bank;
    if (!bus::read(address, ICM_BANK, &bank, 1) || (bank & ~0x30)) {
        return false;
    }
    return (bank == 0 || bus::write(address, ICM_BANK, 0)) && bus::holds(address, ICM_WHO_AM_I, ICM_IDENTITY);
}

}  // namespace

const Chip *identifyChip(uint8_t address) {
    // The MPU's register comes first: on an MPU, the ICM's holds an arbitrary value that could match.
    uint8_t identity;
    if (!bus::read(address, MPU_WHO_AM_I, &identity, 1)) {
        return nullptr;
    }
    switch (identity) {
        case 0x68:
            return &MPU_6050;
        case 0x70:
            return &MPU_6500;
        case 0x71:
        case 0x73:  // MPU-9255
            return &MPU_9250;
        default:
            return isIcm20948(address) ? &ICM_20948 : nullptr;
    }
}
