package dev.plumbline.analysis;

import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.mutable.FrameView;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.Channel;
import dev.plumbline.input.file.Log;
import dev.plumbline.input.file.TableFile;
import dev.plumbline.input.text.NumberTable;
import dev.plumbline.output.Reporting;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import dev.plumbline.support.Words;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table of attitudes, as a {@link Track}. */
public final class TrackFile {
    private TrackFile() {}

    /** Whether the header names a gyro and an accelerometer, so that the file can also be read as a log. */
    public static boolean hasSensors(Log log) {
        try (TableFile file = new TableFile(log.open())) {
            return file.table()
                    .filter(table -> Stream.concat(Channel.GYRO.stream(), Channel.ACCEL.stream())
                            .noneMatch(axis -> table.columns(axis).isEmpty()))
                    .isPresent();
        }
    }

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
                    track.skip();
                }
            }
            if (track.dropped() + file.skipped() > 0) {
                notices.say(log.name() + ": skipped " + Words.count(track.dropped() + file.skipped(), "row")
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
}
