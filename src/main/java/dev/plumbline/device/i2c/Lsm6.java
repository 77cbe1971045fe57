package dev.plumbline.device.i2c;

import dev.plumbline.framing.Counts;
import java.util.Map;
import java.util.Optional;

/**
 * ST's LSM6 family. The older ones queue plain words, and say which of a sample's comes next. The newer ones queue each
 * sensor's reading behind a tag.
 */
final class Lsm6 implements Imu {
    static final int WHO_AM_I = 0x0F;

    private static final int LSM6DS3 = 0x69;
    private static final int ISM330DHCX = 0x6B;
    private static final Map<Integer, String> NAMES =
            Map.of(LSM6DS3, "LSM6DS3", 0x6A, "LSM6DS3TR-C", ISM330DHCX, "ISM330DHCX", 0x6C, "LSM6DSO");

    private static final int CTRL3_C = 0x12;

    /** A reading's two bytes change together, and a burst moves on through the registers. */
    private static final int WHOLE_READINGS = 0x44;

    private static final int FIFO_MODE = 0x0A;
    private static final int CONTINUOUS = 6;
    private static final int FIFO_STATUS = 0x3A;
    private static final int TEMPERATURE = 0x20;
    private static final int GYRO_TAG = 1;
    private static final int ACCEL_TAG = 2;

    private final Device chip;
    private final int identity;
    private final boolean tagged;

    /** The code of the rate: 5 for 208 Hz, and one less for each halving. */
    private int rate;

    private Lsm6(Device chip, int identity) {
        this.chip = chip;
        this.identity = identity;
        tagged = identity >= ISM330DHCX;
    }

    static Optional<Imu> of(Device chip, int identity) {
        return NAMES.containsKey(identity) ? Optional.of(new Lsm6(chip, identity)) : Optional.empty();
    }

    @Override
    public Device device() {
        return chip;
    }

    /** 70 m°/s and 0.488 mg to a count. */
    @Override
    public Nameplate nameplate() {
        return new Nameplate(
                NAMES.getOrDefault(identity, ""), 1 / 0.07f, 1 / 0.000488f, identity == LSM6DS3 ? 16 : 256, 25);
    }

    @Override
    public Queue queue() {
        return new Queue(3000, tagged ? 14 : 12, 19, 208);
    }

    @Override
    public int outputs() {
        return TEMPERATURE;
    }

    @Override
    public boolean wake() {
        boolean reset = chip.write(CTRL3_C, 0x01);
        Device.settle(20);
        return reset && chip.set(CTRL3_C, WHOLE_READINGS);
    }

    /** The gyro's filter follows the rate by itself. The accelerometer's is set to a quarter of it, or on the LSM6DS3 to 50 Hz. */
    @Override
    public boolean configure(int halvings) {
        rate = 5 - halvings;
        return (identity != LSM6DS3 || chip.set(0x13, 0x80)) // CTRL4_C: the filter is as chosen below
                && (!tagged || chip.set(0x18, 0xE2)) // CTRL9_XL: no I3C
                && chip.set(0x10, rate << 4 | 0x04 | (tagged ? 0x02 : 0x03)) // CTRL1_XL: 16 g, and the filter
                && chip.set(0x11, rate << 4 | 0x0C) // CTRL2_G: 2000°/s
                // FIFO_CTRL3: every reading of both
                && (tagged ? chip.set(0x09, rate << 4 | rate) : chip.set(0x08, 0x09));
    }

    @Override
    public boolean restartFifo() {
        if (!chip.write(FIFO_MODE, 0) || !chip.write(FIFO_MODE, tagged ? CONTINUOUS : rate << 3 | CONTINUOUS)) {
            return false;
        }
        // On the older ones the first sample after a change of mode is not to be used.
        Device.settle(tagged ? 0 : 6L << (5 - rate));
        return tagged || chip.read(0x3E, 12);
    }

    @Override
    public int queuedBytes() {
        if (!chip.read(FIFO_STATUS, tagged ? 2 : 4)) {
            return Device.NO_ANSWER;
        }
        boolean overrun = (chip.unsigned(1) & 0x40) != 0;
        if (overrun || tagged) {
            return overrun ? Fifo.LARGEST : 7 * (chip.littleEndian(0) & 0x3FF);
        }
        return (chip.littleEndian(2) & 0x3FF) != 0
                ? Fifo.OUT_OF_STEP
                : Math.min(Fifo.LARGEST, 2 * (chip.littleEndian(0) & 0xFFF));
    }

    @Override
    public Fifo.Outcome take(Counts[] into, int count) {
        if (!chip.read(TEMPERATURE, 2)) {
            return Fifo.Outcome.BUS_FAILED;
        }
        short temperature = chip.littleEndian(0);
        int size = tagged ? 14 : 12;
        // A burst from the FIFO's registers wraps round them.
        if (!chip.read(tagged ? 0x78 : 0x3E, count * size)) {
            return Fifo.Outcome.BUS_FAILED;
        }
        for (int i = 0, at = 0; i < count; i++, at += size) {
            int gyro = !tagged ? at : chip.unsigned(at) >> 3 == GYRO_TAG ? at + 1 : at + 8;
            int accel = !tagged ? at + 6 : 2 * at + 9 - gyro;
            if (tagged && (chip.unsigned(gyro - 1) >> 3 != GYRO_TAG || chip.unsigned(accel - 1) >> 3 != ACCEL_TAG)) {
                return Fifo.Outcome.DISORDERED;
            }
            chip.littleEndian(gyro, into[i].gyro);
            chip.littleEndian(accel, into[i].accel);
            into[i].temperature = temperature;
        }
        // With no tags, only the place in the pattern shows that a word was lost since the count.
        int left = tagged ? 0 : queuedBytes();
        return switch (left) {
            case Device.NO_ANSWER -> Fifo.Outcome.BUS_FAILED;
            case Fifo.OUT_OF_STEP -> Fifo.Outcome.DISORDERED;
            default -> Fifo.Outcome.READ;
        };
    }

    @Override
    public Fifo.Outcome holdsSettings() {
        return Fifo.Outcome.ofMark(chip.get(CTRL3_C), WHOLE_READINGS);
    }
}
