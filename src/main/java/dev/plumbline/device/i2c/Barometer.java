package dev.plumbline.device.i2c;

import dev.plumbline.support.Notices;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A BMP280, or a BME280, which is the same with a hygrometer that is left off. */
final class Barometer {
    private static final List<Integer> ADDRESSES = List.of(0x76, 0x77);
    private static final int WHO_AM_I = 0xD0;
    private static final int BMP280 = 0x58;
    private static final int BME280 = 0x60;
    private static final int TRIM = 0x88;
    private static final int CONTROL = 0xF4;
    private static final int CONFIG = 0xF5;

    /** Temperature once and pressure eight times for each reading, over and over: about 45 readings a second. */
    private static final int MEASURING = 1 << 5 | 4 << 2 | 3;

    /** One burst runs from the control register to the end of the data, and so shows a reset too. */
    private static final int BURST_BYTES = 9;

    private static final int PRESSURE_AT = 3;
    private static final int TEMPERATURE_AT = 6;
    private static final int NOT_MEASURED = 0x80000;

    private final Device device;
    private final String name;

    /** The factory's coefficients, numbered from 1 as in the data sheet. */
    private final double[] t = new double[4];

    private final double[] p = new double[10];

    private Barometer(Device device, String name) {
        this.device = device;
        this.name = name;
    }

    /** Null if the bus has none. */
    static @Nullable Barometer start(Bus bus, Notices notices) {
        for (int address : ADDRESSES) {
            Device device = new Device(bus, address);
            if (device.isClaimed()) {
                notices.say(device + " on " + bus.name() + " belongs to a driver of the kernel, and is left alone; "
                        + "if it is a barometer, remove its dtoverlay line to have it read");
                continue;
            }
            int identity = device.get(WHO_AM_I);
            Barometer barometer = new Barometer(device, identity == BMP280 ? "BMP280" : "BME280");
            if ((identity == BMP280 || identity == BME280) && barometer.readTrim() && barometer.configure()) {
                return barometer;
            }
        }
        return null;
    }

    /** Pascals, or NaN if it has no reading. */
    double read() {
        if (!device.read(CONTROL, BURST_BYTES)) {
            return Double.NaN;
        }
        if (device.unsigned(0) != MEASURING) {
            configure();
            return Double.NaN;
        }
        int pressure = twentyBits(PRESSURE_AT);
        return pressure == NOT_MEASURED ? Double.NaN : compensate(pressure, twentyBits(TEMPERATURE_AT));
    }

    private int twentyBits(int at) {
        return device.unsigned(at) << 12 | device.unsigned(at + 1) << 4 | device.unsigned(at + 2) >> 4;
    }

    /** The data sheet's polynomials: temperature sets an offset and a sensitivity, and a last one straightens it. */
    private double compensate(int rawPressure, int rawTemperature) {
        double rise = rawTemperature / 16.0 - t[1];
        double warmth = (rise * t[2] / 0x1p10 + rise * rise * t[3] / 0x1p26) / 2 - 64_000;
        double offset = 16 * p[4] + warmth * p[5] / 0x1p13 + warmth * warmth * p[6] / 0x1p29;
        double sensitivity = p[1] * (1 + warmth * p[2] / 0x1p34 + warmth * warmth * p[3] / 0x1p53);
        double rough = (0x1p20 - rawPressure - offset) * 6250 / sensitivity;
        return rough + (p[7] + rough * p[8] / 0x1p15 + rough * rough * p[9] / 0x1p31) / 16;
    }

    /** The first coefficient of each kind is unsigned. */
    private boolean readTrim() {
        if (!device.read(TRIM, 24)) {
            return false;
        }
        int at = 0;
        for (double[] kind : List.of(t, p)) {
            for (int i = 1; i < kind.length; i++, at += 2) {
                kind[i] = i == 1 ? Short.toUnsignedInt(device.littleEndian(at)) : device.littleEndian(at);
            }
        }
        return p[1] != 0;
    }

    /** No filter and no pause between readings. The chip takes that setting only while it sleeps. */
    private boolean configure() {
        return device.write(CONTROL, 0) && device.write(CONFIG, 0) && device.write(CONTROL, MEASURING);
    }

    @Override
    public String toString() {
        return name + " at " + device;
    }
}
