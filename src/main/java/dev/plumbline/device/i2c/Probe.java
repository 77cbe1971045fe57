package dev.plumbline.device.i2c;

import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.support.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the gyro on a bus. It looks before it writes, since real-time clocks share its address. */
final class Probe {
    record Found(Device device, Model model) {}

    private static final List<Integer> ADDRESSES = List.of(0x68, 0x69);
    private static final int MPU_WHO_AM_I = 0x75;
    private static final int ICM_WHO_AM_I = 0x00;
    private static final int ICM_IDENTITY = 0xEA;
    private static final int ICM_BANK_BITS = 0x30;
    private static final int CALENDAR_BYTES = 7;

    private Probe() {}

    /** Throws a {@link Failure} that says what is there instead. */
    static Found find(Bus bus) {
        List<String> others = new ArrayList<>();
        for (int address : ADDRESSES) {
            Device device = new Device(bus, address);
            if (device.isClaimed()) {
                others.add(device + " belongs to a driver of the kernel; if that is the sensor's, remove its "
                        + "dtoverlay line, and if it is a clock's, tie the sensor's AD0 pin to the other level");
            } else if (!device.read(0, CALENDAR_BYTES)) {
                if (bus.isBroken()) {
                    others.add(bus.trouble());
                }
            } else if (showsADate(device)) {
                others.add("a real-time clock is at " + device + "; tie the sensor's AD0 pin high, for 0x69");
            } else {
                // The MPU's register comes first: on an MPU, the ICM's holds an arbitrary value that could match.
                int identity = device.get(MPU_WHO_AM_I);
                Optional<Model> model = Model.mpu(identity);
                if (model.isPresent() || (identity != Device.NO_ANSWER && isIcm20948(device))) {
                    return new Found(device, model.orElse(Model.ICM_20948));
                }
                others.add(
                        identity == Device.NO_ANSWER
                                ? bus.trouble()
                                : "the chip at " + device + " " + Chip.unknownIdentity(Device.hex(identity)));
            }
        }
        throw Failure.of("no sensor to read on " + bus.name() + ": "
                + (others.isEmpty()
                        ? "nothing answers at 0x68 or 0x69; check its power, SDA and SCL wires"
                        : String.join(". Also, ", others.stream().distinct().toList())));
    }

    /** A DS3231 or DS1307 begins with second, minute, hour, weekday, day, month and year, in decimal digits. */
    private static boolean showsADate(Device read) {
        return isDecimal(read.unsigned(0) & 0x7F, 0, 0x59)
                && isDecimal(read.unsigned(1), 0, 0x59)
                && isDecimal(read.unsigned(2), 0, 0x72)
                && isDecimal(read.unsigned(3), 0, 7)
                && isDecimal(read.unsigned(4), 1, 0x31)
                && isDecimal(read.unsigned(5) & 0x7F, 1, 0x12);
    }

    private static boolean isDecimal(int digits, int least, int most) {
        return digits >= least && digits <= most && (digits & 0xF) <= 9;
    }

    /** An earlier program may have left it in another bank of registers. */
    private static boolean isIcm20948(Device device) {
        int bank = device.get(ChipFamily.ICM_BANK);
        boolean matches = (bank & ~ICM_BANK_BITS) == 0
                && (bank == 0 || device.write(ChipFamily.ICM_BANK, 0))
                && device.get(ICM_WHO_AM_I) == ICM_IDENTITY;
        if (!matches) {
            return false;
        }
        // An unknown MPU can match by chance, but it has no banks, and so would match in another one too.
        boolean hasBanks = device.write(ChipFamily.ICM_BANK, 2 << 4) && device.get(ICM_WHO_AM_I) != ICM_IDENTITY;
        return device.write(ChipFamily.ICM_BANK, 0) && hasBanks;
    }
}
