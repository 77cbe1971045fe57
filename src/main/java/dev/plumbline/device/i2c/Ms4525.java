package dev.plumbline.device.i2c;

import java.util.DoubleSummaryStatistics;
import java.util.Optional;

/** The MS4525DO, a pitot's differential pressure sensor, in its usual form of ±1 psi. It has no registers, and is never written to. */
final class Ms4525 {
    private static final int ADDRESS = 0x28;

    /** Two psi span eight tenths of its 14 bits. */
    private static final double PASCALS_PER_COUNT = 2 * 6894.757 / (0.8 * 16_383);

    private static final int PROBES = 8;

    private final Device device;
    private double pascals;
    private double celsius;

    private Ms4525(Device device) {
        this.device = device;
    }

    /** It has no identity, so it is known by giving fresh and steady readings of a believable temperature. A BNO055 shares its address. */
    static Optional<Ms4525> find(Bus bus) {
        Ms4525 sensor = new Ms4525(new Device(bus, ADDRESS));
        DoubleSummaryStatistics warmth = new DoubleSummaryStatistics();
        for (int i = 0; i < PROBES && !sensor.device.isClaimed() && sensor.read(); i++) {
            warmth.accept(sensor.celsius);
            Device.settle(3);
        }
        return Optional.of(sensor)
                .filter(found -> warmth.getCount() == PROBES && warmth.getMax() - warmth.getMin() < 2);
    }

    /** Returns true with a fresh reading. The first two bits are its status, and the ends of either range mean a fault. */
    boolean read() {
        if (!device.receive(4) || device.unsigned(0) >> 6 != 0) {
            return false;
        }
        int counts = device.bigEndian(0);
        pascals = (counts - 8191.5) * PASCALS_PER_COUNT;
        celsius = (Short.toUnsignedInt(device.bigEndian(2)) >> 5) * 200.0 / 2047 - 50;
        return counts > 0 && counts < 16_383 && celsius > -45 && celsius < 110;
    }

    /** With its offset still in it. */
    double pascals() {
        return pascals;
    }

    double celsius() {
        return celsius;
    }

    @Override
    public String toString() {
        return "MS4525DO at " + device;
    }
}
