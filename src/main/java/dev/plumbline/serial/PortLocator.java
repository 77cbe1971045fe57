package dev.plumbline.serial;

import dev.plumbline.support.Failure;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Says which device to open next: the named one, the same USB device under a new name, or each likely one in turn. */
public final class PortLocator {
    public static final String AUTO = "auto";

    private final String name;
    private final Set<String> taken;
    private final Supplier<List<PortInfo>> ports;
    private @Nullable PortInfo known;
    private int turn;

    /** Ports named in {@code taken} have another use. */
    public PortLocator(String name, Set<String> taken, Supplier<List<PortInfo>> ports) {
        this.name = name;
        this.taken = taken;
        this.ports = ports;
    }

    /** The port that was opened has proved to be the right one. */
    public void confirm(PortInfo port) {
        known = port;
    }

    /** Whether it is worth leaving a port that makes no sense, to try another. */
    public boolean hasOthers() {
        return name.equals(AUTO) && candidates().size() > 1;
    }

    public String next() {
        PortInfo device = known;
        if (device != null && device.isUsb()) {
            List<String> same = ports.get().stream()
                    .filter(port -> port.isSameDevice(device) && isFree(port))
                    .map(PortInfo::path)
                    .toList();
            // Two adapters with no serial numbers cannot be told apart, and the wrong board would give a wrong horizon.
            if (same.size() == 1) {
                return same.get(0);
            }
        }
        if (!name.equals(AUTO)) {
            return name;
        }
        List<PortInfo> candidates = candidates();
        if (candidates.isEmpty()) {
            throw Failure.of(
                    "no USB serial port looks like an IMU; plug the board in, or name its port (see 'plumbline ports')");
        }
        return candidates.get(Math.floorMod(turn++, candidates.size())).path();
    }

    private List<PortInfo> candidates() {
        return PortInfo.candidates(ports.get()).stream().filter(this::isFree).toList();
    }

    private boolean isFree(PortInfo port) {
        return taken.stream().noneMatch(other -> realName(other).equals(realName(port.path())));
    }

    private static String realName(String path) {
        try {
            return Path.of(path).toRealPath().toString();
        } catch (IOException | InvalidPathException e) {
            return path;
        }
    }
}
