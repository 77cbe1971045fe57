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

const Family OLD_MPU = {0x6B, 0x38, 0x3A, 0x3B, 8, 6, 200, MPU_SETTINGS, MPU_COUNT, false};
const Family NEW_MPU = {0x6B, 0x38, 0x3A, 0x3B, 8, 6, 200, MPU_SETTINGS, MPU_COUNT, true};
const Family ICM = {0x06, 0x11, 0x1A, 0x2D, 6, 12, 225, ICM_SETTINGS, ICM_COUNT, false};

const Chip MPU_6050 = {"MPU-6050", &OLD_MPU, compass::NONE, 340, 36.53f, false};
const Chip MPU_6500 = {"MPU-6500", &NEW_MPU, compass::NONE, 333.87f, 21, false};
const Chip MPU_9250 = {"MPU-9250", &NEW_MPU, compass::AK8963, 333.87f, 21, false};
const Chip ICM_20948 = {"ICM-20948", &ICM, compass::AK09916, 333.87f, 21, false};
const Chip MPU_6515 = {"MPU-6515", &NEW_MPU, compass::NONE, 333.87f, 21, true};
const Chip CLONE_72 = {"MPU clone 0x72", &NEW_MPU, compass::NONE, 0, 0, true};
const Chip CLONE_98 = {"MPU clone 0x98", &NEW_MPU, compass::NONE, 0, 0, true};

bool isDecimal(uint8_t digits, uint8_t least, uint8_t most) {
    return digits >= least && digits <= most && (digits & 0x0F) <= 9;
}

// A DS3231 or DS1307 begins with second, minute, hour, weekday, day and month, in decimal digits.
bool showsADate(const uint8_t *first) {
    return isDecimal(first[0] & 0x7F, 0, 0x59) && isDecimal(first[1], 0, 0x59) && isDecimal(first[2], 0, 0x72) &&
           isDecimal(first[3], 0, 7) && isDecimal(first[4], 1, 0x31) && isDecimal(first[5] & 0x7F, 1, 0x12);
}

bool isIcm20948(uint8_t address) {
    // It keeps its bank through a reset of the Arduino.
    uint8_t bank;
    if (!bus::read(address, ICM_BANK, &bank, 1) || (bank & ~0x30)) {
        return false;
    }
    if ((bank != 0 && !bus::write(address, ICM_BANK, 0)) || !bus::holds(address, ICM_WHO_AM_I, ICM_IDENTITY)) {
        return false;
    }
    // An unknown MPU can match by chance, but it has no banks, and so would match in another one too.
    bool hasBanks = bus::write(address, ICM_BANK, 2 << 4) && !bus::holds(address, ICM_WHO_AM_I, ICM_IDENTITY);
    return bus::write(address, ICM_BANK, 0) && hasBanks;
}

}  // namespace

const Setting ACCEL_FILTER = {0x1D, LOW_PASS};

const Chip *identifyChip(uint8_t address, int16_t &strangerIdentity) {
    // Real-time clocks share this address, and must not be written to.
    uint8_t first[6];
    if (!bus::read(address, 0, first, sizeof first) || showsADate(first)) {
        return nullptr;
    }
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
        case 0x72:
            return &CLONE_72;
        case 0x74:
            return &MPU_6515;
        case 0x98:
            return &CLONE_98;
        default:
            if (isIcm20948(address)) {
                return &ICM_20948;
            }
            strangerIdentity = identity;
            return nullptr;
    }
}
