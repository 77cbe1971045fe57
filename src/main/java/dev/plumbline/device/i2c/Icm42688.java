package dev.plumbline.device.i2c;

import dev.plumbline.framing.Counts;
import java.util.List;

/** The ICM-42688-P. Each sample in its FIFO has a header. Only its first bank of registers is used. */
record Icm42688(Device device) implements Imu {
    static final int IDENTITY = 0x47;

    private static final int FIFO_CONFIG1 = 0x5F;
    private static final int ACCEL_GYRO_TEMPERATURE = 0x07;
    private static final int SAMPLE_BYTES = 16;

    /** The filters' codes for 40, 20 and 10 Hz, by how often the rate has been halved. */
    private static final List<Integer> LOW_PASS = List.of(4, 6, 7, 7);

    @Override
    public Nameplate nameplate() {
        return new Nameplate("ICM-42688-P", 16.4f, 2048, 2.07f, 25);
    }

    @Override
    public Queue queue() {
        return new Queue(2048, SAMPLE_BYTES, 12, 200);
    }

    @Override
    public int outputs() {
        return 0x1D;
    }

    @Override
    public boolean wake() {
        boolean reset = device.write(0x11, 0x01); // DEVICE_CONFIG
        Device.settle(10);
        return reset && device.set(FIFO_CONFIG1, ACCEL_GYRO_TEMPERATURE);
    }

    @Override
    public boolean configure(int halvings) {
        // As it leaves the factory it switches ranges by itself near 100°/s, and the gyro then sticks for a moment.
        int rangeSwitching = device.get(0x4D); // INTF_CONFIG1
        return rangeSwitching != Device.NO_ANSWER
                && device.set(0x4D, (rangeSwitching & 0x3F) | 0x40)
                && device.set(0x4F, 7 + halvings) // GYRO_CONFIG0: the widest range is code 0
                && device.set(0x50, 7 + halvings) // ACCEL_CONFIG0
                && device.set(0x52, 0x11 * LOW_PASS.get(halvings)) // GYRO_ACCEL_CONFIG0
                && device.set(0x16, 0x40) // FIFO_CONFIG: stream
                // PWR_MGMT0 comes last, as the others may not be changed while it samples.
                && device.write(0x4E, 0x0F);
    }

    @Override
    public boolean restartFifo() {
        return device.write(0x4B, 0x02); // SIGNAL_PATH_RESET
    }

    @Override
    public int queuedBytes() {
        return device.read(0x2E, 2) ? Short.toUnsignedInt(device.bigEndian(0)) : Device.NO_ANSWER;
    }

    @Override
    public Fifo.Outcome take(Counts[] into, int count) {
        if (!device.read(0x30, count * SAMPLE_BYTES)) {
            return Fifo.Outcome.BUS_FAILED;
        }
        for (int i = 0, at = 0; i < count; i++, at += SAMPLE_BYTES) {
            device.bigEndian(at + 1, into[i].accel);
            device.bigEndian(at + 7, into[i].gyro);
            into[i].temperature = (byte) device.unsigned(at + 13);
            // The header says that it holds both sensors, in 16 bits. The lowest value marks a sensor that is not
            // ready.
            if ((device.unsigned(at) & 0xF0) != 0x60
                    || into[i].gyro[0] == Short.MIN_VALUE
                    || into[i].accel[0] == Short.MIN_VALUE) {
                return Fifo.Outcome.DISORDERED;
            }
        }
        return Fifo.Outcome.READ;
    }

    @Override
    public Fifo.Outcome holdsSettings() {
        return Fifo.Outcome.ofMark(device.get(FIFO_CONFIG1), ACCEL_GYRO_TEMPERATURE);
    }
}
