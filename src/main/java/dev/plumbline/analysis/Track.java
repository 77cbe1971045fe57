package dev.plumbline.analysis;

import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.mutable.FrameView;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.log.Log;
import dev.plumbline.log.TableFile;
import dev.plumbline.protocol.Channel;
import dev.plumbline.protocol.Reporting;
import dev.plumbline.protocol.text.NumberTable;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import dev.plumbline.support.Words;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Attitudes in time order, north-east-down, at 24 bytes each. */
public final class Track {
    /** Further apart than this many usual steps, and than this many seconds, two rows have nothing known between. */
    private static final double GAP_IN_STEPS = 10;

    private static final double SHORTEST_GAP = 0.5;

    private double[] times = new double[1024];
    private float[] parts = new float[4 * 1024];
    private int size;
    private long dropped;

    /** Reads quaternions, or else Euler angles, that are in that frame. */
    public static Track read(Log log, Reporting reporting, Notices notices) {
        try (TableFile file = new TableFile(log.open())) {
            Failure refusal = Failure.of(
                    log.name()
                            + " is not a table of attitudes; it needs a header with t and either qw,qx,qy,qz or yaw,pitch,roll");
            NumberTable table = file.table().orElseThrow(() -> refusal);
            int time = table.timeColumn().orElseThrow(() -> refusal);
            double seconds = table.unit(time, Channel.T).orElse(Unit.SECONDS).factor();
            int[] columns = find(
                            table,
                            time,
                            "(q|quat|quaternion|orientation|qrs)?",
                            "w|(?<=q|t)0",
                            "x|(?<=q|t)1",
                            "y|(?<=q|t)2",
                            "z|(?<=q|t)3")
                    .or(() -> find(table, time, "", "(yaw|heading)(deg|rad)?", "pitch(deg|rad)?", "roll(deg|rad)?"))
                    .orElseThrow(() -> refusal);
            double radians =
                    table.names().get(columns[1]).toLowerCase(Locale.ROOT).contains("rad") ? 1 : Math.PI / 180;
            FrameView view = reporting.view();
            Track track = new Track();
            file.select(columns);
            for (double[] row = file.next(); row != null; row = file.next()) {
                if (row.length == 4) {
                    track.add(
                            row[0] * seconds,
                            Quat.of(reporting
                                    .frame()
                                    .toNed(view.rotation(row[1] * radians, row[2] * radians, row[3] * radians))));
                } else if (Math.abs(
                                Math.sqrt(row[1] * row[1] + row[2] * row[2] + row[3] * row[3] + row[4] * row[4]) - 1)
                        < 0.05) {
                    track.add(
                            row[0] * seconds,
                            Quat.of(reporting.frame().toNed(new Quaternion(row[1], row[2], row[3], row[4]))));
                } else {
                    track.dropped++;
                }
            }
            if (track.dropped + file.skipped() > 0) {
                notices.say(log.name() + ": skipped " + Words.count(track.dropped + file.skipped(), "row")
                        + " with no attitude, or out of order");
            }
            return track;
        }
    }

    private static Optional<int[]> find(NumberTable table, int time, String prefix, String... names) {
        int[] columns = IntStream.concat(
                        IntStream.of(time),
                        Stream.of(names).flatMapToInt(name -> table.column(prefix + "(" + name + ")").stream()))
                .toArray();
        return columns.length == names.length + 1 ? Optional.of(columns) : Optional.empty();
    }

    /** A time that is not later than the last is dropped. */
    public void add(double time, Quat q) {
        if (size > 0 && time <= times[size - 1]) {
            dropped++;
            return;
        }
        if (size == times.length) {
            times = Arrays.copyOf(times, size + size / 2);
            parts = Arrays.copyOf(parts, 4 * times.length);
        }
        times[size] = time;
        parts[4 * size] = (float) q.w;
        parts[4 * size + 1] = (float) q.x;
        parts[4 * size + 2] = (float) q.y;
        parts[4 * size++ + 3] = (float) q.z;
    }

    int size() {
        return size;
    }

    double time(int row) {
        return times[row];
    }

    Quat get(int row, Quat out) {
        return out.set(parts[4 * row], parts[4 * row + 1], parts[4 * row + 2], parts[4 * row + 3])
                .normalize();
    }

    /** Writes the attitude at that time into {@code out}, or returns false if it is outside the track or in a gap. */
    boolean at(double time, Quat out, Quat scratch) {
        int found = Arrays.binarySearch(times, 0, size, time);
        int after = -found - 1;
        if (found >= 0) {
            get(found, out);
            return true;
        }
        if (after == 0 || after == size) {
            return false;
        }
        double step = times[after] - times[after - 1];
        get(after - 1, out).slerp(get(after, scratch), (time - times[after - 1]) / step);
        return step <= Math.max(SHORTEST_GAP, GAP_IN_STEPS * (times[size - 1] - times[0]) / size);
    }
}
