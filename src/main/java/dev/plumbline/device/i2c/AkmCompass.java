package dev.plumbline.device.i2c;

import dev.plumbline.framing.Counts;
import java.util.Optional;

/** The magnetometer inside an MPU-9250 or ICM-20948, reached through that chip's bypass. It reads in the gyro's axes. */
final class AkmCompass implements Magnetometer {
    enum Kind {
        AK8963(0x0A, 0x16, 0x02, 8),
        AK09916(0x31, 0x08, 0x10, 9);

        private final int control;

        /** The mode for 100 Hz, in 16 bits. */
        private final int continuous;

        /** A reading is one burst, from the status register ST1 over the data to ST2. */
        private final int st1;

        private final int length;

        Kind(int control, int continuous, int st1, int length) {
            this.control = control;
            this.continuous = continuous;
            this.st1 = st1;
            this.length = length;
        }
    }

    private static final int ADDRESS = 0x0C;
    private static final int WHO_AM_I = 0x00;
    private static final int AKM = 0x48;
    private static final int POWER_DOWN = 0x00;
    private static final int ST1_READY = 0x01;
    private static final int ST2_OVERFLOW = 0x08;
    private static final int AK8963_FUSE_MODE = 0x0F;
    private static final int AK8963_GAINS = 0x10;

    private final Device device;
    private final Kind kind;

    /** In the magnetometer's own axes. */
    private final double[] gains = {1, 1, 1};

    private AkmCompass(Device device, Kind kind) {
        this.device = device;
        this.kind = kind;
    }

    /** Empty if it does not answer. */
    static Optional<Magnetometer> start(Bus bus, Kind kind) {
        Device device = new Device(bus, ADDRESS);
        AkmCompass compass = new AkmCompass(device, kind);
        boolean started = !device.isClaimed()
                && device.get(WHO_AM_I) == AKM
                && (kind != Kind.AK8963 || compass.readFactoryGains())
                && compass.configure();
        return started ? Optional.of(compass) : Optional.empty();
    }

    @Override
    public float countsPerMicrotesla() {
        return 1 / 0.15f;
    }

    @Override
    public boolean isSeparate() {
        return false;
    }

    @Override
    public boolean configure() {
        return enter(kind.continuous);
    }

    @Override
    public boolean read(short[] field) {
        if (!device.read(kind.st1, kind.length) || (device.unsigned(0) & ST1_READY) == 0) {
            return false;
        }
        double x = device.littleEndian(1) * gains[0];
        double y = device.littleEndian(3) * gains[1];
        double z = device.littleEndian(5) * gains[2];
        field[0] = Counts.nearest(kind == Kind.AK8963 ? y : x);
        field[1] = Counts.nearest(kind == Kind.AK8963 ? x : -y);
        field[2] = Counts.nearest(-z);
        return (device.unsigned(kind.length - 1) & ST2_OVERFLOW) == 0;
    }

    private boolean readFactoryGains() {
        if (!enter(AK8963_FUSE_MODE) || !device.read(AK8963_GAINS, gains.length)) {
            return false;
        }
        for (int i = 0; i < gains.length; i++) {
            gains[i] = (device.unsigned(i) + 128) / 256.0;
        }
        return true;
    }

    /** Modes may be changed only by way of power-down, with 0.1 ms there. */
    private boolean enter(int mode) {
        if (!device.write(kind.control, POWER_DOWN)) {
            return false;
        }
        Device.settle(1);
        return device.set(kind.control, mode);
    }

    @Override
    public String toString() {
        return kind + " at " + device;
    }
}
