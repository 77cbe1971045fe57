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

const Setting ICM_42688_SETTINGS[] = {
    {0x4D, 0x51},  // INTF_CONFIG1: no switching of ranges, which makes the gyro stick
    {0x4F, 0x07},  // GYRO_CONFIG0: 200 Hz
    {0x50, 0x07},  // ACCEL_CONFIG0
    {0x52, 0x44},  // GYRO_ACCEL_CONFIG0: low-pass at 40 Hz
    {0x4E, 0x0F},  // PWR_MGMT0; last, as the others may not be changed while it samples
};

// CTRL1_XL and CTRL2_G: 208 Hz, with the accelerometer's low-pass at about 50 Hz. The first setting differs.
const Setting LSM6DS3_SETTINGS[] = {{0x13, 0x80}, {0x10, 0x57}, {0x11, 0x5C}};  // CTRL4_C: that filter is chosen
const Setting LSM6DSO_SETTINGS[] = {{0x18, 0xE2}, {0x10, 0x56}, {0x11, 0x5C}};  // CTRL9_XL: no I3C

template <uint8_t N>
constexpr uint8_t count(const Setting (&)[N]) {
    return N;
}

constexpr Family mpu(bool hasAccelFilter) {
    return {{0x6B, 0x80}, {0x6B, 0x01}, {0x38, 0x01}, 0x3A, 0x01, 0x3B, 0, 8, 6, false, 16.4f, 2048, 200,
            MPU_SETTINGS, count(MPU_SETTINGS), hasAccelFilter};
}

constexpr Family lsm6(const Setting *settings, uint8_t settingCount) {
    return {{0x12, 0x01}, {0x12, 0x44}, {0x12, 0x44}, 0x1E, 0x02, 0x20, 8, 2, 0, true, 1 / 0.07f, 1 / 0.000488f, 208,
            settings, settingCount, false};
}

const Family OLD_MPU = mpu(false);
const Family NEW_MPU = mpu(true);
const Family ICM = {{0x06, 0x80}, {0x06, 0x01}, {0x11, 0x01}, 0x1A, 0x01, 0x2D, 0, 6, 12, false, 16.4f, 2048, 225,
                    ICM_SETTINGS, count(ICM_SETTINGS), false};
const Family NEW_ICM = {{0x11, 0x01}, {0x65, 0x08}, {0x65, 0x08}, 0x2D, 0x08, 0x1D, 2, 8, 0, false, 16.4f, 2048, 200,
                        ICM_42688_SETTINGS, count(ICM_42688_SETTINGS), false};
const Family FIRST_LSM6 = lsm6(LSM6DS3_SETTINGS, 3);
const Family SECOND_LSM6 = lsm6(LSM6DS3_SETTINGS + 1, 2);
const Family NEW_LSM6 = lsm6(LSM6DSO_SETTINGS, 3);

const Chip MPU_6050 = {"MPU-6050", &OLD_MPU, compass::NONE, 340, 36.53f, false};
const Chip MPU_6500 = {"MPU-6500", &NEW_MPU, compass::NONE, 333.87f, 21, false};
const Chip MPU_9250 = {"MPU-9250", &NEW_MPU, compass::AK8963, 333.87f, 21, false};
const Chip ICM_20948 = {"ICM-20948", &ICM, compass::AK09916, 333.87f, 21, false};
const Chip MPU_6515 = {"MPU-6515", &NEW_MPU, compass::NONE, 333.87f, 21, true};
const Chip CLONE_72 = {"MPU clone 0x72", &NEW_MPU, compass::NONE, 0, 0, true};
const Chip CLONE_75 = {"MPU clone 0x75", &NEW_MPU, compass::NONE, 0, 0, true};
const Chip CLONE_98 = {"MPU clone 0x98", &NEW_MPU, compass::NONE, 0, 0, true};

const Chip ICM_42688 = {"ICM-42688-P", &NEW_ICM, compass::NONE, 132.48f, 25, false};

// In the order of their identities.
const uint8_t FIRST_ST_ADDRESS = 0x6A, ST_WHO_AM_I = 0x0F, FIRST_ST_IDENTITY = 0x69;
const Chip ST_CHIPS[] = {
    {"LSM6DS3", &FIRST_LSM6, compass::NONE, 16, 25, false},
    {"LSM6DS3TR-C", &SECOND_LSM6, compass::NONE, 256, 25, false},
    {"ISM330DHCX", &NEW_LSM6, compass::NONE, 256, 25, false},
    {"LSM6DSO", &NEW_LSM6, compass::NONE, 256, 25, false},
};

const Chip *identifySt(uint8_t address, int16_t &strangerIdentity) {
    uint8_t identity;
    if (!bus::read(address, ST_WHO_AM_I, &identity, 1)) {
        return nullptr;
    }
    uint8_t place = identity - FIRST_ST_IDENTITY;
    if (place < sizeof ST_CHIPS / sizeof(Chip)) {
        return &ST_CHIPS[place];
    }
    strangerIdentity = identity;
    return nullptr;
}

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

bool mayHalveCounts(const Chip &chip, uint8_t address) {
    // The lowest bits of the accelerometer's three offsets hold the revision, or else the product's number does.
    uint8_t bytes[7];
    if (&chip != &MPU_6050 || !bus::read(address, 0x06, bytes, sizeof bytes)) {
        return false;
    }
    uint8_t revision = (bytes[5] & 1) << 2 | (bytes[3] & 1) << 1 | (bytes[1] & 1);
    return revision == 1 || (revision == 0 && (bytes[6] & 0x0F) == 4);
}

const Chip *identifyChip(uint8_t address, int16_t &strangerIdentity) {
    if (address >= FIRST_ST_ADDRESS) {
        return identifySt(address, strangerIdentity);
    }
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
        case 0x75:
            return &CLONE_75;
        case 0x47:
            return &ICM_42688;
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
