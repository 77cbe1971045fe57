package dev.plumbline.device;

import dev.plumbline.device.serial.PortLocator;
import dev.plumbline.device.serial.SerialLink;
import dev.plumbline.support.Endpoint;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Words;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The tables of sources, by the form of their names. */
public final class Sources {
    /**
     * Serial ports need more than a name.
     *
     * @param taken the ports that have another use
     * @param held gets this source's port while that is proved to be the right one, and is another source's {@code taken}
     */
    public record Serial(List<Integer> bauds, Set<String> taken, Set<String> held) {
        /** For a source that is alone. */
        public Serial(List<Integer> bauds) {
            this(bauds, Set.of(), new HashSet<>());
        }
    }

    private record Form(String usage, Predicate<String> matches, Function<String, Source> source) {
        static Form url(String usage, Function<String, Source> fromAddress) {
            String scheme = usage.substring(0, usage.indexOf("://") + 3);
            return new Form(
                    usage, name -> name.startsWith(scheme), name -> fromAddress.apply(name.substring(scheme.length())));
        }
    }

    private static final String GPSD = "gpsd://";

    /** What a client says to get reports. */
    private static final String GPSD_WATCH = "?WATCH={\"enable\":true,\"json\":true};\n";

    private static final int GPSD_PORT = 2947;
    private static final int NMEA_PORT = 10_110;

    /** No port is assumed for a board, as there is no usual one. */
    private static final int NO_PORT = -1;

    /** Both tables end with a path, which is a serial port or a FIFO. */
    private static final List<Form> BOARDS = List.of(
            Form.url("tcp://HOST:PORT", address -> new TcpSource("tcp", endpoint(address, "", NO_PORT), "")),
            Form.url("udp://[HOST]:PORT[?from=ADDRESS]", address -> udp(address, NO_PORT, false)),
            new Form("-", PipeSource.STANDARD_INPUT::equals, PipeSource::new),
            new Form("/dev/i2c-N", I2cSource::isBus, I2cSource::new));

    private static final List<Form> RECEIVERS = List.of(
            Form.url(
                    GPSD + "[HOST][:PORT]",
                    address -> new TcpSource("gpsd", endpoint(address, Endpoint.LOOPBACK, GPSD_PORT), GPSD_WATCH)),
            Form.url("tcp://HOST[:PORT]", address -> new TcpSource("tcp", endpoint(address, "", NMEA_PORT), "")),
            Form.url("udp://[HOST][:PORT][?from=ADDRESS]", address -> udp(address, NMEA_PORT, true)));

    private Sources() {}

    /** Throws a {@link Failure} for a name of no known form. */
    public static Source board(String name, Serial serial) {
        return choose(BOARDS, "PORT", name, serial);
    }

    public static Source receiver(String name, Serial serial) {
        if (I2cSource.isBus(name)) {
            throw Failure.wrongCall("--gnss: a receiver cannot be read over I2C; use its serial pins, or gpsd");
        }
        return choose(RECEIVERS, "--gnss", name, serial);
    }

    public static boolean isGpsd(String name) {
        return name.startsWith(GPSD);
    }

    /** Whether a name can only be a live board's, and not a log's. A pipe may be either. */
    public static boolean isBoard(String name) {
        return !isPipe(name)
                && (SerialLink.looksLikePort(name)
                        || isUrl(name)
                        || BOARDS.stream().anyMatch(form -> form.matches.test(name)));
    }

    public static boolean isPipe(String name) {
        return name.equals(PipeSource.STANDARD_INPUT) || PipeSource.isFifo(name);
    }

    private static boolean isUrl(String name) {
        return name.matches("(?s)\\w{2,}://.*");
    }

    private static Source choose(List<Form> forms, String what, String name, Serial serial) {
        for (Form form : forms) {
            try {
                if (form.matches.test(name)) {
                    return form.source.apply(name);
                }
            } catch (IllegalArgumentException e) {
                throw Failure.wrongCall(what + ": " + e.getMessage() + "; the form is " + form.usage);
            }
        }
        if (name.isBlank() || isUrl(name) || name.matches("(?i)(tcp|udp|gpsd):.*|[\\w.-]+\\.[\\w-]+:\\d+")) {
            throw Failure.wrongCall(what + ": " + Words.quote(name) + " has no known form; give a serial port, a FIFO, "
                    + forms.stream().map(Form::usage).collect(Collectors.joining(", ")));
        }
        return new SerialSource(
                forms.equals(BOARDS) ? PortLocator.Wanted.BOARD : PortLocator.Wanted.RECEIVER, name, serial);
    }

    private static Source udp(String address, int usualPort, boolean wholeLines) {
        String[] parts = address.split("\\?", 2);
        if (parts.length == 2 && !parts[1].startsWith("from=")) {
            throw new IllegalArgumentException(Words.quote(parts[1]) + " is not an option");
        }
        Endpoint from = parts.length == 1 ? null : Endpoint.parse(parts[1].substring("from=".length()), 0);
        return new UdpSource(endpoint(parts[0], "0.0.0.0", usualPort), from, wholeLines);
    }

    private static Endpoint endpoint(String address, String usualHost, int usualPort) {
        String text = address.replaceFirst("/$", "");
        if (usualPort == NO_PORT && !text.matches(".*:\\d+")) {
            throw new IllegalArgumentException(Words.quote(address) + " has no port number");
        }
        return Endpoint.parse(text.isEmpty() || text.startsWith(":") ? usualHost + text : text, usualPort);
    }
}
