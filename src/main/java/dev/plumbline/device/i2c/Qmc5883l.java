package dev.plumbline.device.i2c;

import java.util.Optional;

/** The QMC5883L compass, as on GY-271 boards and many receivers' masts. */
record Qmc5883l(Device device) implements Magnetometer {
    private static final int STATUS = 0x06;
    private static final int READY = 0x01;
    private static final int OVERFLOW = 0x02;

    /** Its identity is all ones, as a device with no such register may read too. The register before it tells them apart. */
    static Optional<Magnetometer> find(Bus bus) {
        Device device = new Device(bus, 0x0D);
        // It gives its identity reliably only after a read from its first register.
        boolean found =
                !device.isClaimed() && device.read(0x00, 1) && device.get(0x0C) == 0x01 && device.get(0x0D) == 0xFF;
        return Optional.<Magnetometer>of(new Qmc5883l(device)).filter(compass -> found && compass.configure());
    }

    @Override
    public float countsPerMicrotesla() {
        return 30;
    }

    @Override
    public boolean isSeparate() {
        return true;
    }

    /** The period of its set and reset pulse; then ±800 µT at 100 Hz, with the most oversampling. */
    @Override
    public boolean configure() {
        return device.write(0x0B, 0x01) && device.set(0x09, 0x19);
    }

    @Override
    public boolean read(short[] field) {
        boolean fresh = (device.get(STATUS) & (READY | OVERFLOW)) == READY && device.read(0x00, 6);
        device.littleEndian(0, field);
        return fresh;
    }

    @Override
    public String toString() {
        return "QMC5883L at " + device;
    }
}
