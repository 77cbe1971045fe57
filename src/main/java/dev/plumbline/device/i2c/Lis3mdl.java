package dev.plumbline.device.i2c;

import java.util.Optional;
import java.util.stream.Stream;

/** The LIS3MDL compass. */
record Lis3mdl(Device device) implements Magnetometer {
    /** With this bit in a register's number, a burst moves on from it. */
    private static final int BURST = 0x80;

    private static final int STATUS = 0x27;
    private static final int READY = 0x08;

    static Optional<Magnetometer> find(Bus bus) {
        return Stream.of(0x1C, 0x1E)
                .map(address -> new Device(bus, address))
                .filter(device -> !device.isClaimed() && device.get(0x0F) == 0x3D)
                .<Magnetometer>map(Lis3mdl::new)
                .filter(Magnetometer::configure)
                .findFirst();
    }

    @Override
    public float countsPerMicrotesla() {
        return 68.42f;
    }

    @Override
    public boolean isSeparate() {
        return true;
    }

    @Override
    public boolean configure() {
        return device.set(0x20, 0x7C) // CTRL_REG1: the least noise in x and y, at 80 Hz
                && device.set(0x21, 0x00) // CTRL_REG2: ±400 µT
                && device.set(0x23, 0x0C) // CTRL_REG4: the least noise in z
                && device.set(0x24, 0x40) // CTRL_REG5: a reading's two bytes change together
                && device.set(0x22, 0x00); // CTRL_REG3: measure over and over
    }

    /** It has no flag for an overflow, but then reads at the end of its range. */
    @Override
    public boolean read(short[] field) {
        boolean fresh = device.read(STATUS | BURST, 7) && (device.unsigned(0) & READY) != 0;
        device.littleEndian(1, field);
        return fresh
                && Math.max(Math.abs(field[0]), Math.max(Math.abs(field[1]), Math.abs(field[2]))) < Short.MAX_VALUE;
    }

    @Override
    public String toString() {
        return "LIS3MDL at " + device;
    }
}
