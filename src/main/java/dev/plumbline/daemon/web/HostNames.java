package dev.plumbline.daemon.web;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The names under which the server answers. Any web page can point a name of its own at this machine, and would then be
 * allowed to read the position. It cannot do that with an address, or with a name that it does not own.
 */
final class HostNames {
    private static final Pattern ADDRESS =
            Pattern.compile("\\d{1,3}(\\.\\d{1,3}){3}|\\[[0-9a-f:.]+(%[\\w.-]+)?]|localhost");

    private final List<String> given;

    HostNames(List<String> given) {
        this.given = given;
    }

    /** Takes the Host header. A request with none comes from no browser. */
    boolean allow(@Nullable String header) {
        if (header == null) {
            return true;
        }
        String host = header.strip().toLowerCase(Locale.ROOT).replaceFirst("\\.?(:\\d*)?$", "");
        return ADDRESS.matcher(host).matches()
                || Stream.concat(given.stream(), own().stream()).anyMatch(host::equalsIgnoreCase);
    }

    /** Asked each time, since the machine may be renamed. Linux is asked directly, as Java would wait for a name server. */
    private static List<String> own() {
        try {
            Path linux = Path.of("/proc/sys/kernel/hostname");
            String name = Files.exists(linux)
                    ? Files.readString(linux).strip()
                    : InetAddress.getLocalHost().getHostName();
            String first = name.replaceFirst("\\..*", "");
            return List.of(name, first, first + ".local");
        } catch (IOException e) {
            return List.of();
        }
    }
}
