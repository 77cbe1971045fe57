package dev.plumbline.device.i2c;

import com.sun.jna.Native;
import com.sun.jna.Pointer;
import dev.plumbline.support.Failure;
import java.nio.ByteBuffer;
import java.util.Locale;

/** One of Linux's I2C buses, open. One thread owns it. A transfer that fails returns false, and allocates nothing. */
final class Bus implements AutoCloseable {
    private static final int READ_WRITE_CLOSE_ON_EXEC = 0x80002;
    private static final int F_TLOCK = 2;

    private static final Pointer I2C_SLAVE = new Pointer(0x0703);
    private static final Pointer I2C_RDWR = new Pointer(0x0707);

    private static final int EPERM = 1;
    private static final int ENOENT = 2;
    private static final int EIO = 5;
    private static final int ENXIO = 6;
    private static final int EAGAIN = 11;
    private static final int EACCES = 13;
    private static final int EBUSY = 16;
    private static final int ENOTTY = 25;
    private static final int EOPNOTSUPP = 95;
    private static final int EREMOTEIO = 121;

    private final String name;
    private final int file;
    private final Pointer argument;
    private final Transfer transfer;
    private int error;

    private Bus(String name, int file) {
        this.name = name;
        this.file = file;
        ByteBuffer memory = ByteBuffer.allocateDirect(Transfer.SIZE);
        argument = Native.getDirectBufferPointer(memory);
        transfer = new Transfer(memory, Pointer.nativeValue(argument), Native.POINTER_SIZE);
    }

    static Bus open(String name) {
        if (!System.getProperty("os.name").equals("Linux")) {
            throw Failure.of(name + ": an I2C bus can be read only on Linux; put a microcontroller in between");
        }
        Libc.load();
        int file = Libc.open(name, READ_WRITE_CLOSE_ON_EXEC);
        if (file < 0) {
            throw Failure.of(explainOpening(name, Native.getLastError()));
        }
        // Two readers would each get half of the FIFO. The lock binds only those who ask for it.
        if (Libc.lockf(file, F_TLOCK, null) < 0 && isLocked(Native.getLastError())) {
            Libc.close(file);
            throw Failure.of(name + " is being read by another Plumbline; stop that first, "
                    + "as with 'sudo systemctl stop plumbline'");
        }
        return new Bus(name, file);
    }

    private static boolean isLocked(int error) {
        return error == EAGAIN || error == EACCES;
    }

    private static String explainOpening(String name, int error) {
        return switch (error) {
            case ENOENT ->
                "there is no bus " + name + "; on a Raspberry Pi turn it on with 'sudo raspi-config nonint do_i2c 0', "
                        + "and elsewhere try 'sudo modprobe i2c-dev'";
            case EACCES, EPERM ->
                "no permission to use " + name + "; join its group with 'sudo adduser "
                        + System.getProperty("user.name") + " i2c', then log in again or restart the service";
            default -> "cannot open " + name + ": " + words(error) + "; check the path, and see 'i2cdetect -l'";
        };
    }

    private static String words(int error) {
        return Libc.strerror(error).toLowerCase(Locale.ROOT);
    }

    String name() {
        return name;
    }

    /** Whether a driver of the kernel has that address. The kernel itself would let a transfer through regardless. */
    boolean isClaimed(int address) {
        if (Libc.ioctl(file, I2C_SLAVE, new Pointer(address)) == 0) {
            return false;
        }
        int refusal = Native.getLastError();
        if (refusal == ENOTTY) {
            throw Failure.of(name + " is not an I2C bus; 'i2cdetect -l' lists those that are");
        }
        return refusal == EBUSY;
    }

    boolean read(int address, int register, byte[] into, int count) {
        boolean done = run(transfer.prepareRead(address, register, count));
        if (done) {
            transfer.takeReceived(into, count);
        }
        return done;
    }

    boolean receive(int address, byte[] into, int count) {
        boolean done = run(transfer.prepareReceive(address, count));
        if (done) {
            transfer.takeReceived(into, count);
        }
        return done;
    }

    boolean write(int address, int register, int value) {
        return run(transfer.prepareWrite(address, register, value));
    }

    private boolean run(int messages) {
        int result = Libc.ioctl(file, I2C_RDWR, argument);
        error = result < 0 ? Native.getLastError() : result == messages ? 0 : EREMOTEIO;
        return error == 0;
    }

    /** Whether the last transfer failed for more than a lack of an answer, which drivers report in three ways: a Pi 4's as EIO. */
    boolean isBroken() {
        return error != 0 && error != EIO && error != ENXIO && error != EREMOTEIO;
    }

    /** Why the last transfer failed, and what to do. */
    String trouble() {
        if (error == EOPNOTSUPP) {
            return name + " can do only SMBus transfers; use a bus with a full I2C controller";
        }
        return isBroken()
                ? name + " has failed (" + words(error) + "); check SDA and SCL for a short, and their pull-ups"
                : "the sensor on " + name + " has stopped answering; check its power, SDA and SCL wires";
    }

    @Override
    public void close() {
        Libc.close(file);
    }
}
