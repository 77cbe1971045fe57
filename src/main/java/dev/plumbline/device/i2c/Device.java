package dev.plumbline.device.i2c;

import dev.plumbline.support.Words;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** The registers of whatever is at one address. */
final class Device {
    static final int NO_ANSWER = -1;

    private final Bus bus;
    private final int address;
    private final byte[] bytes = new byte[Transfer.LONGEST_READ];

    Device(Bus bus, int address) {
        this.bus = bus;
        this.address = address;
    }

    /** Gives a chip time to carry out a command. */
    static void settle(long millis) {
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        for (long left = end - System.nanoTime(); left > 0; left = end - System.nanoTime()) {
            LockSupport.parkNanos(left);
        }
    }

    static String hex(int value) {
        return Words.format("0x%02X", value);
    }

    Bus bus() {
        return bus;
    }

    boolean isClaimed() {
        return bus.isClaimed(address);
    }

    /** Reads that many bytes in one burst. They can be had by their offsets until the next read. */
    boolean read(int register, int count) {
        return bus.read(address, register, bytes, count);
    }

    /** The same, from a device that has no registers. */
    boolean receive(int count) {
        return bus.receive(address, bytes, count);
    }

    int unsigned(int at) {
        return Byte.toUnsignedInt(bytes[at]);
    }

    short bigEndian(int at) {
        return (short) (unsigned(at) << 8 | unsigned(at + 1));
    }

    /** Three words, from that offset on. */
    void bigEndian(int at, short[] axes) {
        for (int axis = 0; axis < 3; axis++) {
            axes[axis] = bigEndian(at + 2 * axis);
        }
    }

    short littleEndian(int at) {
        return (short) (unsigned(at + 1) << 8 | unsigned(at));
    }

    void littleEndian(int at, short[] axes) {
        for (int axis = 0; axis < 3; axis++) {
            axes[axis] = littleEndian(at + 2 * axis);
        }
    }

    /** One register, or {@link #NO_ANSWER}. */
    int get(int register) {
        return read(register, 1) ? unsigned(0) : NO_ANSWER;
    }

    boolean write(int register, int value) {
        return bus.write(address, register, value);
    }

    /** Writes and reads back: a chip that is still starting acknowledges writes that it ignores. */
    boolean set(int register, int value) {
        return write(register, value) && get(register) == value;
    }

    @Override
    public String toString() {
        return hex(address);
    }
}
