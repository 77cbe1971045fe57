package dev.plumbline.device.serial;

import com.fazecast.jSerialComm.SerialPort;
import com.fazecast.jSerialComm.SerialPortInvalidPortException;
import dev.plumbline.support.Failure;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** An open serial port, 8N1. One thread owns it. */
public final class SerialLink implements AutoCloseable {

    /** The shortest that the library can wait. */
    private static final int READ_TIMEOUT_MILLIS = 100;

    private static final Pattern WINDOWS_PORT = Pattern.compile("(?i)(\\\\\\\\\\.\\\\)?COM\\d+");

    private final SerialPort port;

    private final String name;

    private SerialLink(String name, SerialPort port) {
        this.name = name;
        this.port = port;
    }

    /** Opens a device by its path, or on Windows by a name such as COM3. */
    public static SerialLink open(String name, int baud) {
        String device = resolve(name);
        NativeLibrary.load();
        SerialPort port;
        try {
            port = SerialPort.getCommPort(device);
        } catch (SerialPortInvalidPortException e) {
            throw missing(name);
        }
        port.setComPortParameters(baud, 8, SerialPort.ONE_STOP_BIT, SerialPort.NO_PARITY);
        port.setComPortTimeouts(
                SerialPort.TIMEOUT_READ_SEMI_BLOCKING | SerialPort.TIMEOUT_WRITE_BLOCKING, READ_TIMEOUT_MILLIS, 0);
        if (!port.openPort()) {
            throw refusal(name, baud, port.getLastErrorCode());
        }
        NativeLibrary.opened(port);
        return new SerialLink(name, port);
    }

    /** Whether a name is a serial port's and not a log's. */
    public static boolean looksLikePort(String name) {
        if (name.equals(PortLocator.AUTO) || WINDOWS_PORT.matcher(name).matches()) {
            return !new File(name).isFile();
        }
        try {
            return Path.of(name).toRealPath().toString().matches("/dev/(tty|cu\\.|pts/|rfcomm).+");
        } catch (IOException | InvalidPathException e) {
            return false;
        }
    }

    /** Checked here because, given a missing path, the library would try the same name under /dev. */
    private static String resolve(String name) {
        if (File.separatorChar == '\\' && WINDOWS_PORT.matcher(name).matches()) {
            return name;
        }
        try {
            Path device = Path.of(name).toRealPath();
            if (Files.isRegularFile(device) || Files.isDirectory(device)) {
                throw Failure.of(
                        name + " is a file or folder, not a serial port; for a log use: plumbline replay " + name);
            }
            return device.toString();
        } catch (AccessDeniedException e) {
            throw noPermission(name);
        } catch (IOException | InvalidPathException e) {
            throw missing(name);
        }
    }

    private static Failure missing(String name) {
        return Failure.of("there is no port " + name + "; check the cable, and see 'plumbline ports'");
    }

    private static Failure noPermission(String name) {
        return Failure.of(
                "no permission to open " + name + "; on Debian run 'sudo usermod -aG dialout $USER' and log in again");
    }

    private static Failure refusal(String name, int baud, int errorCode) {
        return switch (errorCode) {
            case 13 -> noPermission(name);
            case 5, 11, 16, 35 ->
                Failure.of(name + " is in use; close the serial monitor or other program that has it");
            case 25 -> Failure.of(name + " is not a serial port; check the name");
            default ->
                Failure.of("cannot open " + name + " at " + baud + " baud (system error " + errorCode
                        + "); check the cable and --baud");
        };
    }

    public String name() {
        return name;
    }

    public PortInfo info() {
        return PortInfo.of(port);
    }

    /** Changes the rate without opening the port again, which would restart an Arduino. */
    public void setBaud(int baud) {
        port.flushIOBuffers();
        port.setBaudRate(baud);
    }

    /** Waits up to a tenth of a second. Returns the number of bytes, 0 if none came, or -1 if the port has gone. */
    public int read(byte[] buffer) {
        return Math.max(-1, port.readBytes(buffer, buffer.length));
    }

    /** Writes all that remains in the buffer. Returns false if the port has gone. */
    public boolean write(ByteBuffer bytes) {
        while (bytes.hasRemaining()) {
            int written = port.writeBytes(bytes.array(), bytes.remaining(), bytes.arrayOffset() + bytes.position());
            if (written <= 0) {
                return false;
            }
            bytes.position(bytes.position() + written);
        }
        return true;
    }

    @Override
    public void close() {
        port.closePort();
        NativeLibrary.closed(port);
    }
}
