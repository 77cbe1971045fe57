package dev.plumbline.device.serial;

import com.fazecast.jSerialComm.SerialPort;
import dev.plumbline.support.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A serial port and who made it.
 *
 * @param vendor the USB vendor id; negative for a port that is not USB
 * @param socket where it is plugged in, such as 1-1.2; its path where the system does not say
 */
public record PortInfo(String path, int vendor, int product, String description, String serial, String socket) {
    /** Makers of GNSS receivers: u-blox and Garmin. */
    private static final Set<Integer> GNSS_VENDORS = Set.of(0x1546, 0x091E);

    private static final int WCH = 0x1A86;

    /** Arduino (twice), Adafruit, SparkFun, Teensy, Raspberry Pi, Espressif, ArduPilot, 3DR, and WCH, as on WitMotion's. */
    private static final Set<Integer> BOARD_VENDORS =
            Set.of(0x2341, 0x2A03, 0x239A, 0x1B4F, 0x16C0, 0x2E8A, 0x303A, 0x1209, 0x26AC, WCH);

    /** This machine's ports. */
    public static List<PortInfo> list() {
        NativeLibrary.load();
        return Stream.of(SerialPort.getCommPorts())
                .map(PortInfo::of)
                .sorted(Comparator.comparing(PortInfo::path))
                .toList();
    }

    static PortInfo of(SerialPort port) {
        String serial = String.valueOf(port.getSerialNumber());
        String socket = String.valueOf(port.getPortLocation());
        return new PortInfo(
                port.getSystemPortPath(),
                port.getVendorID(),
                port.getProductID(),
                String.valueOf(port.getPortDescription()),
                serial.equals("Unknown") ? "" : serial,
                socket.matches("[1-9].*") ? socket : port.getSystemPortPath());
    }

    /** The USB ports that could be an IMU, the likeliest first. */
    public static List<PortInfo> candidates(List<PortInfo> ports) {
        return ports.stream()
                .filter(port -> port.isUsb() && !port.isReceiver() && !port.description.matches("(?i).*modem.*"))
                // macOS lists each port twice, and the tty one waits for a carrier.
                .filter(port -> !port.path.startsWith("/dev/tty."))
                .sorted(Comparator.comparing(port -> !BOARD_VENDORS.contains(port.vendor)))
                .toList();
    }

    /** The USB ports that could be a receiver's: those that say so, then plain adapters. Opening an Arduino's port would reset it. */
    public static List<PortInfo> receivers(List<PortInfo> ports) {
        return ports.stream()
                .filter(port -> port.isUsb()
                        && !port.path.startsWith("/dev/tty.")
                        && !port.description.matches("(?i).*modem.*"))
                .filter(port -> port.isReceiver() || port.vendor == WCH || !BOARD_VENDORS.contains(port.vendor))
                .sorted(Comparator.comparing(port -> !port.isReceiver()))
                .toList();
    }

    /** Whether it says that it is a GNSS receiver. */
    public boolean isReceiver() {
        return GNSS_VENDORS.contains(vendor) || description.matches("(?i).*(gps|gnss).*");
    }

    public boolean isUsb() {
        return vendor > 0;
    }

    /** Whether it is the same USB device, under whatever name. */
    public boolean isSameDevice(PortInfo other) {
        return isUsb() && vendor == other.vendor && product == other.product && serial.equals(other.serial);
    }

    /** Whether it is also in the same socket, which is all that tells two adapters with no serial numbers apart. */
    public boolean isSamePlug(PortInfo other) {
        return isSameDevice(other) && socket.equals(other.socket);
    }

    @Override
    public String toString() {
        String usb = isUsb() ? Words.format("USB %04x:%04x", vendor, product) : "not USB";
        return Words.format("%-20s %-14s %s%s", path, usb, description, serial.isEmpty() ? "" : ", serial " + serial)
                .replaceAll("\\p{C}", "?");
    }
}
