package dev.plumbline.device.i2c;

import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.support.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the gyro on a bus. It looks before it writes, since real-time clocks share its address. */
final class Probe {
    private static final List<Integer> INVENSENSE = List.of(0x68, 0x69);
    private static final List<Integer> ST = List.of(0x6A, 0x6B);
    private static final int INVENSENSE_WHO_AM_I = 0x75;
    private static final int CALENDAR_BYTES = 7;

    private Probe() {}

    /** Throws a {@link Failure} that says what is there instead. */
    static Imu find(Bus bus) {
        List<String> others = new ArrayList<>();
        for (int address : Stream.concat(INVENSENSE.stream(), ST.stream()).toList()) {
            Device device = new Device(bus, address);
            if (device.isClaimed()) {
                others.add(device + " belongs to a driver of the kernel; if that is the sensor's, remove its "
                        + "dtoverlay line, and if it is a clock's, tie the sensor's AD0 pin to the other level");
            } else if (!device.read(
                    ST.contains(address) ? Lsm6.WHO_AM_I : 0, ST.contains(address) ? 1 : CALENDAR_BYTES)) {
                if (bus.isBroken()) {
                    others.add(bus.trouble());
                }
            } else if (INVENSENSE.contains(address) && showsADate(device)) {
                others.add("a real-time clock is at " + device + "; tie the sensor's AD0 pin high, for 0x69");
            } else {
                int identity = ST.contains(address) ? device.unsigned(0) : device.get(INVENSENSE_WHO_AM_I);
                Optional<Imu> imu = ST.contains(address) ? Lsm6.of(device, identity) : invenSense(device, identity);
                if (imu.isPresent()) {
                    return imu.get();
                }
                others.add(
                        identity == Device.NO_ANSWER
                                ? bus.trouble()
                                : "the chip at " + device + " " + Chip.unknownIdentity(Device.hex(identity)));
            }
        }
        throw Failure.of("no sensor to read on " + bus.name() + ": "
                + (others.isEmpty()
                        ? "nothing answers at 0x68 to 0x6B; check its power, SDA and SCL wires"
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

    /** The MPU's register comes first: on an MPU, the ICM-20948's holds an arbitrary value that could match. */
    private static Optional<Imu> invenSense(Device device, int identity) {
        return identity == Icm42688.IDENTITY
                ? Optional.of(new Icm42688(device))
                : InvenSense.mpu(device, identity)
                        .or(() -> identity == Device.NO_ANSWER ? Optional.empty() : InvenSense.icm20948(device));
    }
}
