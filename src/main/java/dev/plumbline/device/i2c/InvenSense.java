package dev.plumbline.device.i2c;

import dev.plumbline.framing.Counts;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Words;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The MPU-6050 with its successors and look-alikes, and the ICM-20948. Their FIFO has no marks between samples. */
final class InvenSense implements Imu {
    static final int ICM_BANK = 0x7F;

    /**
     * Where a family keeps things.
     *
     * @param everySource the value of {@code fifoSources} for accelerometer, gyro and temperature
     * @param latest the newest sample, laid out as in the FIFO: the accelerometer, and the others at their offsets
     */
    private record Registers(
            int power, int fifoSources, int everySource, int fifoCount, int latest, int gyroAt, int temperatureAt) {}

    private static final Registers MPU = new Registers(0x6B, 0x23, 0xF8, 0x72, 0x3B, 8, 6);
    private static final Registers ICM = new Registers(0x06, 0x67, 0x1F, 0x70, 0x2D, 6, 12);
    private static final int SAMPLE_BYTES = 14;
    private static final int WIDEST = 3;
    private static final int FIFO_ON = 0x40;

    /** Joins the magnetometer to the main bus. */
    private static final int BYPASS = 0x02;

    /** About 3 °C. No chip warms by that much from one sample to the next, so those bytes are another reading's. */
    private static final int MOST_TEMPERATURE_STEP = 1000;

    /** A wrong range is off by a factor of two or more, and this is half-way there. */
    private static final double MOST_GRAVITY_RATIO = Math.sqrt(2);

    private final Device chip;
    private final Registers at;
    private final AkmCompass.@Nullable Kind compass;

    /** Whether it is sold under another's name. */
    private final boolean mayBeClone;

    private Nameplate nameplate;
    private short temperature;

    private InvenSense(Device chip, String name, AkmCompass.@Nullable Kind compass, boolean mayBeClone) {
        this.chip = chip;
        this.compass = compass;
        this.mayBeClone = mayBeClone;
        at = compass == AkmCompass.Kind.AK09916 ? ICM : MPU;
        boolean oldest = name.equals("MPU-6050");
        boolean unknown = name.contains("clone");
        nameplate = new Nameplate(
                name, 16.4f, 2048, oldest ? 340 : unknown ? 0 : 333.87f, oldest ? 36.53f : unknown ? 0 : 21);
    }

    /** By the value of an MPU's identity register. */
    static Optional<Imu> mpu(Device chip, int identity) {
        return Optional.ofNullable(
                switch (identity) {
                    case 0x68 -> new InvenSense(chip, "MPU-6050", null, false);
                    case 0x70 -> new InvenSense(chip, "MPU-6500", null, false);
                    case 0x71, 0x73 -> new InvenSense(chip, "MPU-9250", AkmCompass.Kind.AK8963, false);
                    case 0x74 -> new InvenSense(chip, "MPU-6515", null, true);
                    case 0x72, 0x75, 0x98 -> new InvenSense(chip, "MPU clone " + Device.hex(identity), null, true);
                    default -> null;
                });
    }

    /** An earlier program may have left it in another bank of registers. */
    static Optional<Imu> icm20948(Device chip) {
        int bank = chip.get(ICM_BANK);
        if ((bank & ~0x30) != 0 || (bank != 0 && !chip.write(ICM_BANK, 0)) || chip.get(0x00) != 0xEA) {
            return Optional.empty();
        }
        // An unknown MPU can match by chance, but it has no banks, and so would match in another one too.
        boolean hasBanks = chip.write(ICM_BANK, 2 << 4) && chip.get(0x00) != 0xEA;
        return chip.write(ICM_BANK, 0) && hasBanks
                ? Optional.of(new InvenSense(chip, "ICM-20948", AkmCompass.Kind.AK09916, false))
                : Optional.empty();
    }

    private boolean isMpu6050() {
        return nameplate.name().equals("MPU-6050");
    }

    @Override
    public Device device() {
        return chip;
    }

    @Override
    public Nameplate nameplate() {
        return nameplate;
    }

    @Override
    public Queue queue() {
        return new Queue(isMpu6050() ? 1024 : 512, SAMPLE_BYTES, 12, at.equals(ICM) ? 225 : 200);
    }

    @Override
    public int outputs() {
        return at.latest;
    }

    @Override
    public boolean wake() {
        boolean reset = chip.write(at.power, 0x80);
        Device.settle(100);
        return reset && chip.set(at.power, 0x01) && chip.set(at.fifoSources, at.everySource);
    }

    @Override
    public boolean configure(int halvings) {
        int divider = (5 << halvings) - 1;
        // On both families this code gives a cut-off under a quarter of the rate.
        int lowPass = 3 + halvings;
        if (at.equals(MPU)) {
            return chip.set(0x1A, lowPass) // CONFIG
                    && chip.set(0x19, divider) // SMPLRT_DIV
                    && chip.set(0x1B, WIDEST << 3) // GYRO_CONFIG
                    && chip.set(0x1C, WIDEST << 3) // ACCEL_CONFIG
                    && chip.set(0x37, BYPASS) // INT_PIN_CFG
                    // ACCEL_CONFIG_2 is not read back, as a clone may lack it just as the MPU-6050 does.
                    && (isMpu6050() || chip.write(0x1D, lowPass));
        }
        // Bit 0 turns on the filter and the divider.
        int config = lowPass << 3 | WIDEST << 1 | 1;
        return chip.set(0x0F, BYPASS) // INT_PIN_CFG
                && chip.set(0x03, FIFO_ON) // USER_CTRL
                && chip.set(ICM_BANK, 2 << 4)
                && chip.set(0x09, 1) // ODR_ALIGN_EN, before the dividers
                && chip.set(0x00, divider) // GYRO_SMPLRT_DIV
                && chip.set(0x11, divider) // ACCEL_SMPLRT_DIV_2
                && chip.set(0x01, config) // GYRO_CONFIG_1
                && chip.set(0x14, config) // ACCEL_CONFIG
                && chip.set(ICM_BANK, 0);
    }

    /** A clone's wrong scale is refused, not corrected: gravity says nothing of the gyro's, and a steep turn reads 2 g too. */
    @Override
    public void checkScale() {
        boolean early = isMpu6050() && isRevisionC();
        double g = early || mayBeClone ? gravity() : 1;
        // A copy may have anything in the bits that give the revision, so gravity must bear them out.
        if (early && g < 1 / MOST_GRAVITY_RATIO) {
            nameplate = new Nameplate(
                    nameplate.name(),
                    nameplate.gyroCounts(),
                    1024,
                    nameplate.temperatureCounts(),
                    nameplate.temperatureAtZero());
        } else if (mayBeClone && (g > MOST_GRAVITY_RATIO || g < 1 / MOST_GRAVITY_RATIO)) {
            throw Failure.of(Words.format(
                    "the %s on %s reads gravity as %.1f g; %s",
                    nameplate.name(), chip.bus().name(), g, Chip.WRONG_SCALE_CURE));
        }
    }

    /** Its accelerometer gives half the counts. The lowest bits of the three offsets hold the revision, or else the product's number. */
    private boolean isRevisionC() {
        if (!chip.read(0x06, 7)) {
            return false;
        }
        int revision = (chip.unsigned(5) & 1) << 2 | (chip.unsigned(3) & 1) << 1 | (chip.unsigned(1) & 1);
        return revision == 1 || (revision == 0 && (chip.unsigned(6) & 0x0F) == 4);
    }

    private double gravity() {
        int readings = 32;
        Vector3 sum = Vector3.ZERO;
        for (int i = 0; i < readings; i++) {
            if (!chip.read(at.latest, 6)) {
                throw Failure.of(chip.bus().trouble());
            }
            sum = sum.plus(new Vector3(chip.bigEndian(0), chip.bigEndian(2), chip.bigEndian(4)));
            Device.settle(4);
        }
        return sum.norm() / readings / nameplate.accelCounts();
    }

    @Override
    public boolean restartFifo() {
        if (!chip.read(at.latest + at.temperatureAt, 2)) {
            return false;
        }
        temperature = chip.bigEndian(0);
        // FIFO_RST on the one, and USER_CTRL on the other: an MPU-6050 empties its FIFO only while that is off.
        return at.equals(ICM)
                ? chip.write(0x68, 0x1F) && chip.write(0x68, 0)
                : chip.write(0x6A, 0) && chip.write(0x6A, 0x04) && chip.write(0x6A, FIFO_ON);
    }

    /** A count may catch a sample half written, but only lost bytes leave a part of one there each time. */
    @Override
    public int queuedBytes() {
        for (int look = 0; look < 3; look++) {
            if (!chip.read(at.fifoCount, 2)) {
                return Device.NO_ANSWER;
            }
            int bytes = Short.toUnsignedInt(chip.bigEndian(0));
            // A full FIFO is a power of two in size.
            if (bytes % SAMPLE_BYTES == 0 || (bytes >= 512 && Integer.bitCount(bytes) == 1)) {
                return bytes;
            }
        }
        return Fifo.OUT_OF_STEP;
    }

    @Override
    public Fifo.Outcome take(Counts[] into, int count) {
        if (!chip.read(at.fifoCount + 2, count * SAMPLE_BYTES)) {
            return Fifo.Outcome.BUS_FAILED;
        }
        for (int i = 0; i < count; i++) {
            chip.bigEndian(i * SAMPLE_BYTES, into[i].accel);
            chip.bigEndian(i * SAMPLE_BYTES + at.gyroAt, into[i].gyro);
            into[i].temperature = chip.bigEndian(i * SAMPLE_BYTES + at.temperatureAt);
            if (Math.abs(into[i].temperature - temperature) > MOST_TEMPERATURE_STEP) {
                return Fifo.Outcome.DISORDERED;
            }
            temperature = into[i].temperature;
        }
        return Fifo.Outcome.READ;
    }

    @Override
    public Fifo.Outcome holdsSettings() {
        return Fifo.Outcome.ofMark(chip.get(at.fifoSources), at.everySource);
    }

    @Override
    public Optional<Magnetometer> compass() {
        return compass == null ? Optional.empty() : AkmCompass.start(chip.bus(), compass);
    }
}
