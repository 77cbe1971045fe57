package dev.plumbline.input.file;

import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.Channel;
import dev.plumbline.input.Scales;
import dev.plumbline.input.text.NumberTable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One file of a phone's export: the time, and one sensor's three axes.
 *
 * @param columns of the time, x, y and z
 * @param named whether the header itself says which sensor it is
 */
record SensorFile(Log file, Role role, List<Integer> columns, String timeUnit, String unit, boolean named) {
    /** Of two that give the same thing, the earlier is preferred. */
    enum Role {
        GYRO,
        TOTAL_ACCELERATION,
        ACCELERATION,
        /** With gravity taken off. */
        LINEAR_ACCELERATION,
        GRAVITY,
        MAG,
        /** Its columns are the time, latitude and longitude, and then those of altitude, speed and track that it has. */
        LOCATION
    }

    /** Empty if it is anything else, such as a whole log. */
    static Optional<SensorFile> of(Log file) {
        try (TableFile table = new TableFile(file.open())) {
            return table.table().flatMap(found -> of(file, found));
        }
    }

    private static Optional<SensorFile> of(Log file, NumberTable table) {
        List<List<Channel>> sensors = Stream.of(Channel.GYRO, Channel.ACCEL, Channel.MAG)
                .filter(sensor ->
                        sensor.stream().allMatch(axis -> table.columns(axis).size() == 1))
                .toList();
        List<Integer> axes = sensors.size() == 1
                ? sensors.get(0).stream()
                        .map(axis -> table.columns(axis).get(0))
                        .toList()
                : Stream.of("x", "y", "z")
                        .flatMap(axis -> table.column("(gravity)?" + axis + "(axis)?").stream()
                                .boxed())
                        .toList();
        if (sensors.isEmpty() && axes.isEmpty()) {
            return location(file, table);
        }
        if (sensors.size() > 1 || axes.size() != 3 || table.timeColumn().isEmpty()) {
            return Optional.empty();
        }
        // Sensor Logger's "Accelerometer" has no gravity in it; phyphox's has.
        boolean sensorLogger = table.column("secondselapsed").isPresent();
        String heading = table.names().get(axes.get(0));
        Optional<Role> role = sensors.size() == 1 && !sensors.get(0).equals(Channel.ACCEL)
                ? Optional.of(sensors.get(0).equals(Channel.GYRO) ? Role.GYRO : Role.MAG)
                : role(
                        (file.stem() + " " + heading + (sensors.isEmpty() ? "" : " acc")).toLowerCase(Locale.ROOT),
                        sensorLogger);
        int time = table.timeColumn().orElseThrow();
        return role.map(found -> new SensorFile(
                file,
                found,
                Stream.concat(Stream.of(time), axes.stream()).toList(),
                table.unit(time, Channel.T).map(Unit::name).orElse(""),
                table.unit(axes.get(0), found == Role.GYRO ? Channel.GX : found == Role.MAG ? Channel.MX : Channel.AX)
                        .map(Unit::name)
                        .orElse(""),
                sensors.size() == 1));
    }

    /** Its {@code unit} holds the headings of its columns after the time, in the project's own names. */
    private static Optional<SensorFile> location(Log file, NumberTable table) {
        Map<Channel, Integer> found = new LinkedHashMap<>();
        table.timeColumn().ifPresent(column -> found.put(Channel.T, column));
        table.column("lat(itude)?").ifPresent(column -> found.put(Channel.LATITUDE, column));
        table.column("lon(g|gitude)?|lng").ifPresent(column -> found.put(Channel.LONGITUDE, column));
        if (found.size() < 3) {
            return Optional.empty();
        }
        table.column("altitude|height").ifPresent(column -> found.put(Channel.ALTITUDE, column));
        table.column("altitudeabovemeansealevel").ifPresent(column -> found.put(Channel.ALTITUDE, column));
        table.column("speed|velocity").ifPresent(column -> found.put(Channel.GROUND_SPEED, column));
        table.column("bearing|direction|course").ifPresent(column -> found.put(Channel.TRACK, column));
        String headings = found.keySet().stream()
                .skip(1)
                .map(channel -> "," + channel.word()
                        + table.unit(found.getOrDefault(channel, 0), channel)
                                .filter(unit -> !unit.equals(Scales.UNKNOWN))
                                .map(unit -> " (" + unit + ")")
                                .orElse(""))
                .collect(Collectors.joining());
        String timeUnit = table.unit(found.getOrDefault(Channel.T, 0), Channel.T)
                .map(Unit::name)
                .orElse("");
        return Optional.of(new SensorFile(file, Role.LOCATION, List.copyOf(found.values()), timeUnit, headings, true));
    }

    private static Optional<Role> role(String words, boolean sensorLogger) {
        // The unit comes first, as a device's address in a file's name may happen to spell "acc".
        if (words.matches(".*(deg|rad|°)/s.*")) {
            return Optional.of(Role.GYRO);
        }
        if (words.matches(".*(acc|m/s).*") && !words.contains("gravity x") && !words.matches("(.*_)?gravity.*")) {
            boolean linear =
                    words.matches(".*linear[ _]?acc.*") || (sensorLogger && words.startsWith("accelerometer "));
            return Optional.of(
                    words.contains("total")
                            ? Role.TOTAL_ACCELERATION
                            : linear ? Role.LINEAR_ACCELERATION : Role.ACCELERATION);
        }
        return Optional.ofNullable(
                words.contains("gravity")
                        ? Role.GRAVITY
                        : words.matches(".*gyr.*")
                                ? Role.GYRO
                                : words.matches(".*(mag|[µμu]t\\)).*") ? Role.MAG : null);
    }
}
