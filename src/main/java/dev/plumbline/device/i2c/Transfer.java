package dev.plumbline.device.i2c;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * The argument of the kernel's I2C_RDWR call, laid out in one block of memory: a {@code struct i2c_rdwr_ioctl_data},
 * two {@code struct i2c_msg}, and the bytes that they send and receive.
 */
final class Transfer {
    static final int LONGEST_READ = 128;

    private static final int MESSAGES_AT = 16;
    private static final int SENT_AT = 48;
    private static final int RECEIVED_AT = 56;
    static final int SIZE = RECEIVED_AT + LONGEST_READ;

    /** Within a message: three 16-bit fields, and then a pointer, which is aligned. */
    private static final int FLAGS_AT = 2;

    private static final int LENGTH_AT = 4;
    private static final int BUFFER_AT = 8;
    private static final short READS = 1;

    private final ByteBuffer memory;
    private final long base;
    private final int pointerSize;
    private final int secondAt;

    /** {@code base} is the memory's own address. */
    Transfer(ByteBuffer memory, long base, int pointerSize) {
        this.memory = memory.order(ByteOrder.nativeOrder());
        this.pointerSize = pointerSize;
        secondAt = MESSAGES_AT + BUFFER_AT + pointerSize;
        this.base = base;
        putPointer(MESSAGES_AT + BUFFER_AT, base + SENT_AT);
        putPointer(secondAt + BUFFER_AT, base + RECEIVED_AT);
        memory.putShort(secondAt + FLAGS_AT, READS);
    }

    /** Names a register and, after a repeated start, reads from there. Returns the number of messages. */
    int prepareRead(int address, int register, int count) {
        memory.putShort(secondAt, (short) address).putShort(secondAt + LENGTH_AT, (short) count);
        return prepare(address, register, 1, 2);
    }

    /** Returns the number of messages. */
    int prepareWrite(int address, int register, int value) {
        memory.put(SENT_AT + 1, (byte) value);
        return prepare(address, register, 2, 1);
    }

    /** Reads without naming a register, by the second message alone. Returns the number of messages. */
    int prepareReceive(int address, int count) {
        memory.putShort(secondAt, (short) address).putShort(secondAt + LENGTH_AT, (short) count);
        putPointer(0, base + secondAt);
        memory.putInt(pointerSize, 1);
        return 1;
    }

    void takeReceived(byte[] into, int count) {
        for (int i = 0; i < count; i++) {
            into[i] = memory.get(RECEIVED_AT + i);
        }
    }

    private int prepare(int address, int register, int sent, int messages) {
        memory.putShort(MESSAGES_AT, (short) address).putShort(MESSAGES_AT + LENGTH_AT, (short) sent);
        putPointer(0, base + MESSAGES_AT);
        memory.put(SENT_AT, (byte) register).putInt(pointerSize, messages);
        return messages;
    }

    private void putPointer(int at, long address) {
        if (pointerSize == Long.BYTES) {
            memory.putLong(at, address);
        } else {
            memory.putInt(at, (int) address);
        }
    }
}
