package dev.plumbline.input.file;

import dev.plumbline.input.file.SensorFile.Role;
import dev.plumbline.support.Ascii;
import dev.plumbline.support.Failure;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A phone's sensor files as one CSV log: a row for each gyro reading, with the others interpolated to its time. */
final class JoinedSensors extends InputStream {
    /** One file, with the two rows around the present time. */
    private static final class Cursor {
        final TableFile rows;
        double @Nullable [] before;
        double @Nullable [] after;
        double step = Double.POSITIVE_INFINITY;

        Cursor(SensorFile file) {
            rows = new TableFile(file.file().open());
            rows.select(file.columns().stream().mapToInt(i -> i).toArray(), file.role() == Role.LOCATION ? 3 : 4);
            after = rows.next();
        }

        /** Returns whether a row was passed. */
        boolean advance(double time) {
            boolean moved = false;
            for (; after != null && after[0] <= time; after = rows.next()) {
                step = before == null || after[0] == before[0] ? step : Math.min(2 * step, after[0] - before[0]);
                before = after;
                moved = true;
            }
            return moved;
        }

        /** NaN in a gap, and more than a few steps beyond either end. */
        double at(double time, int axis, double slack) {
            double[] from = before == null ? after : before;
            double[] to = after == null ? before : after;
            double reach = 4 * Math.max(slack, Double.isFinite(step) ? step : 0);
            if (from == null
                    || to == null
                    || (Math.min(Math.abs(time - from[0]), Math.abs(to[0] - time)) > reach
                            && (from == to || Double.isFinite(step)))) {
                return Double.NaN;
            }
            return from == to
                    ? from[axis]
                    : from[axis] + (to[axis] - from[axis]) * (time - from[0]) / (to[0] - from[0]);
        }
    }

    private final Cursor master;
    private final List<Cursor> forces = new ArrayList<>();
    private final @Nullable Cursor mag;
    private final @Nullable Cursor place;
    private final List<String> placeNames;
    private final double forceSign;
    private final boolean masterIsForce;
    private final Ascii text = new Ascii(512);
    private int sent;

    /** {@code forceSign} is -1 where the files hold acceleration towards the ground, as iOS reports it. */
    JoinedSensors(List<SensorFile> files, double forceSign) {
        this.forceSign = forceSign;
        refuseSeveralDevices(files);
        Map<Role, SensorFile> byRole = new EnumMap<>(Role.class);
        files.stream()
                .sorted(Comparator.comparing(file -> file.file().stem().length()))
                .forEach(file -> byRole.putIfAbsent(file.role(), file));
        SensorFile gyro = byRole.get(Role.GYRO);
        SensorFile field = byRole.get(Role.MAG);
        List<SensorFile> force = force(byRole);
        SensorFile first = gyro != null ? gyro : force.isEmpty() ? files.get(0) : force.get(0);
        if (files.stream().anyMatch(file -> !file.timeUnit().equals(first.timeUnit()))) {
            throw Failure.of("the sensors' files keep time in different units; export them together");
        }
        master = new Cursor(first);
        masterIsForce = gyro == null;
        force.stream().filter(file -> !masterIsForce).forEach(file -> forces.add(new Cursor(file)));
        mag = field == null || field.equals(first) ? null : new Cursor(field);
        SensorFile location = byRole.get(Role.LOCATION);
        place = location == null || location.equals(first) ? null : new Cursor(location);
        placeNames = location == null || place == null
                ? List.of()
                : List.of(location.unit().split(",", -1));
        text.add(heading("t", first.timeUnit())).add(headings(gyro != null ? "g" : force.isEmpty() ? "m" : "a", first));
        text.add(forces.isEmpty() ? "" : headings("a", force.get(0)))
                .add(field == null || mag == null ? "" : headings("m", field))
                .add(String.join(",", placeNames))
                .add('\n');
    }

    /** A phone exports its gyro twice, the second time uncalibrated. Any other second gyro is another device or run. */
    private static void refuseSeveralDevices(List<SensorFile> files) {
        List<String> gyros = files.stream()
                .filter(file -> file.role() == Role.GYRO)
                .map(file -> file.file().stem())
                .filter(stem -> !stem.matches("(?i).*(uncal|raw).*"))
                .sorted()
                .toList();
        if (gyros.size() > 1) {
            throw Failure.of("it holds the gyros of several devices or runs, " + String.join(", ", gyros)
                    + "; name the files of one");
        }
    }

    private static List<SensorFile> force(Map<Role, SensorFile> byRole) {
        for (List<Role> way : List.of(
                List.of(Role.TOTAL_ACCELERATION),
                List.of(Role.LINEAR_ACCELERATION, Role.GRAVITY),
                List.of(Role.ACCELERATION),
                List.of(Role.LINEAR_ACCELERATION))) {
            // What the phone has taken apart is added up again only if it gives no whole reading in known units.
            SensorFile whole = byRole.get(Role.ACCELERATION);
            if (byRole.keySet().containsAll(way)
                    && !(way.size() == 2 && whole != null && !whole.unit().isEmpty())) {
                return way.stream()
                        .map(role -> Objects.requireNonNull(byRole.get(role)))
                        .toList();
            }
        }
        return List.of();
    }

    private static String headings(String sensor, SensorFile file) {
        return Stream.of("x", "y", "z")
                .map(axis -> "," + heading(sensor + axis, file.unit()))
                .collect(Collectors.joining());
    }

    private static String heading(String name, String unit) {
        return unit.isEmpty() ? name : name + " (" + unit + ")";
    }

    private boolean nextRow() {
        double[] row = master.after;
        if (row == null) {
            return false;
        }
        master.after = master.rows.next();
        double slack = Math.abs(
                (master.after != null ? master.after : Objects.requireNonNullElse(master.before, row))[0] - row[0]);
        master.before = row;
        sent = 0;
        text.clear().seconds(row[0]);
        for (int axis = 1; axis <= 3; axis++) {
            text.add(',').fixed(row[axis] * (masterIsForce ? forceSign : 1), 7);
        }
        forces.forEach(cursor -> cursor.advance(row[0]));
        for (int axis = 1; axis <= 3 && !forces.isEmpty(); axis++) {
            double sum = 0;
            for (Cursor cursor : forces) {
                sum += cursor.at(row[0], axis, slack);
            }
            cell(forceSign * sum);
        }
        boolean fresh = mag != null && mag.advance(row[0]);
        for (int axis = 1; axis <= 3 && mag != null; axis++) {
            cell(fresh ? mag.at(row[0], axis, slack) : Double.NaN);
        }
        double[] fix = place != null && place.advance(row[0]) ? place.before : null;
        for (int i = 1; i < placeNames.size(); i++) {
            // A phone gives -1 for a speed or a track that it does not know.
            boolean unsigned =
                    placeNames.get(i).startsWith("ground") || placeNames.get(i).startsWith("track");
            cell(fix == null || (unsigned && fix[i] < 0) ? Double.NaN : fix[i]);
        }
        text.add('\n');
        return true;
    }

    private void cell(double value) {
        text.add(',');
        if (Double.isFinite(value)) {
            text.fixed(value, 7);
        }
    }

    @Override
    public int read(byte[] into, int offset, int length) {
        int done = 0;
        while (done < length && (sent < text.length() || nextRow())) {
            int count = Math.min(length - done, text.length() - sent);
            System.arraycopy(text.bytes(), sent, into, offset + done, count);
            sent += count;
            done += count;
        }
        return done == 0 && length > 0 ? -1 : done;
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public void close() {
        Stream.concat(Stream.concat(Stream.of(master), forces.stream()), Stream.ofNullable(mag))
                .forEach(cursor -> cursor.rows.close());
    }
}
