package dev.plumbline.device.serial;

import dev.plumbline.support.Failure;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Says which device to open next: the named one, the same USB device under a new name, or each likely one in turn. */
public final class PortLocator {
    public static final String AUTO = "auto";

    /** What is being looked for. */
    public enum Wanted {
        BOARD,
        RECEIVER
    }

    private final Wanted wanted;
    private final String name;
    private final Set<String> taken;
    private final Supplier<List<PortInfo>> ports;

    /** The ports that were there beside the board, and so are not it. The wrong board would give a wrong horizon. */
    private final Set<PortInfo> neighbours = new HashSet<>();

    private @Nullable PortInfo known;
    private int turn;

    /** Ports named in {@code taken} have another use. Another thread may change that set. */
    public PortLocator(Wanted wanted, String name, Set<String> taken, Supplier<List<PortInfo>> ports) {
        this.wanted = wanted;
        this.name = name;
        this.taken = taken;
        this.ports = ports;
    }

    /** The port that was opened has proved to be the right one. */
    public void confirm(PortInfo port) {
        known = port;
        noteNeighbours();
    }

    /** Call also at the moment that the board is lost, for what has been plugged in meanwhile. */
    public void noteNeighbours() {
        PortInfo board = known;
        if (board != null && board.isUsb()) {
            ports.get().stream()
                    .filter(port -> !port.isSamePlug(board) && !port.path().equals(board.path()))
                    .forEach(neighbours::add);
        }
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
            if (same.size() == 1) {
                return same.get(0);
            }
        }
        if (!name.equals(AUTO)) {
            if (!neighbours.isEmpty()
                    && ports.get().stream()
                            .anyMatch(port ->
                                    isNeighbour(port) && realName(port.path()).equals(realName(name)))) {
                throw Failure.of(name + " is now another device, which was there beside the board; plug the board in "
                        + "again, and name it by its path under /dev/serial/by-path");
            }
            return name;
        }
        List<PortInfo> candidates = candidates();
        if (candidates.isEmpty()) {
            throw Failure.of("no USB serial port looks like "
                    + (wanted == Wanted.BOARD ? "an IMU; plug the board" : "a receiver; plug it")
                    + " in, or name its port (see 'plumbline ports')");
        }
        return candidates.get(Math.floorMod(turn++, candidates.size())).path();
    }

    private List<PortInfo> candidates() {
        return (wanted == Wanted.BOARD ? PortInfo.candidates(ports.get()) : PortInfo.receivers(ports.get()))
                .stream().filter(this::isFree).toList();
    }

    private boolean isNeighbour(PortInfo port) {
        return neighbours.stream().anyMatch(port::isSamePlug);
    }

    private boolean isFree(PortInfo port) {
        return !isNeighbour(port)
                && taken.stream().noneMatch(other -> realName(other).equals(realName(port.path())));
    }

    private static String realName(String path) {
        try {
            return Path.of(path).toRealPath().toString();
        } catch (IOException | InvalidPathException e) {
            return path;
        }
    }
}
