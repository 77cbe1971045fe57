package dev.plumbline.input.binary.autopilot;

import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.imu.Mounting;
import dev.plumbline.imu.units.StandardAtmosphere;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.binary.LogFacts;
import dev.plumbline.input.binary.LogMessage;
import dev.plumbline.input.binary.Sequencer;
import dev.plumbline.input.binary.Series;
import dev.plumbline.input.binary.Series.Kind;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What ArduPilot's messages mean. Older firmware has a message for each instance of a sensor, such as IMU2, and newer
 * firmware a column; both are named here as {@code IMU[1]}, counting from 0.
 */
final class ArduPilotMessages {
    private static final int MOST_INSTANCES = 8;
    private static final double GPS_EPOCH = 315_964_800;
    private static final double WEEK_SECONDS = 604_800;

    /** The first GPS weeks in which GPS time was 17 and 18 s ahead of UTC, to the nearest week. */
    private static final int MID_2015 = 1851;

    private static final int YEAR_2017 = 1930;

    private final Sequencer out;
    private final Parameters parameters = new Parameters();
    private final LogMessage reading = new LogMessage();
    private final Quat rotation = new Quat();
    private final Quat turn = new Quat();
    private final Map<Kind, List<Series>> series = new EnumMap<>(Kind.class);
    private double trueOverEquivalent = 1;

    ArduPilotMessages(Sequencer out) {
        this.out = out;
    }

    /** What reads that message; null if it is of no use. */
    @Nullable
    Consumer<DataFlashRow> reader(String name, List<String> columns) {
        Message message = new Message(name, columns);
        return switch (name) {
            case "IMU", "IMU2", "IMU3" -> message.imu();
            case "MAG", "MAG2", "MAG3" -> message.compass();
            case "GPS", "GPS2" -> message.receiver();
            case "ARSP", "ASP2" -> message.airspeed();
            case "BARO", "BAR2", "BAR3" -> message.pressure();
            case "ATT" -> message.attitude();
            case "PARM" -> row -> parameters.set(row.text(message.column("Name")), row.number(message.column("Value")));
            case "MSG", "VER" -> row -> firmware(row.text(message.column("Message", "FWS")));
            default -> null;
        };
    }

    void firmware(String text) {
        parameters.message(text);
    }

    LogFacts facts(String format) {
        return new LogFacts(
                format,
                Mounting.FRD,
                Unit.MILLIGAUSS,
                parameters.vehicle(),
                "IMU[" + parameters.primaryImu() + "]",
                "set the fast IMU bit of LOG_BITMASK",
                "this ArduPilot log has no IMU messages with times; set the IMU bit (128) of LOG_BITMASK, and record again");
    }

    private final class Message {
        private final List<String> columns;
        private final int micros;
        private final int millis;
        private final int instance;
        private final int ownInstance;

        Message(String name, List<String> columns) {
            this.columns = columns;
            micros = column("TimeUS");
            // In the oldest GPS messages TimeMS is the time of the week, and T the autopilot's clock.
            millis = name.startsWith("GPS") ? column("T") : column("TimeMS");
            instance = column("I");
            ownInstance = name.endsWith("2") ? 1 : name.endsWith("3") ? 2 : 0;
        }

        Consumer<DataFlashRow> imu() {
            List<Series> imus = instances(Kind.IMU, "IMU");
            int[] c = each("GyrX", "GyrY", "GyrZ", "AccX", "AccY", "AccZ");
            int temperature = column("T", "Temp");
            return row -> add(
                    imus,
                    row,
                    at(row).vector(row.number(c[0]), row.number(c[1]), row.number(c[2]))
                            .accel(row.number(c[3]), row.number(c[4]), row.number(c[5]))
                            // An IMU with no thermometer logs zero.
                            .temperature(row.number(temperature) == 0 ? Double.NaN : row.number(temperature)));
        }

        Consumer<DataFlashRow> compass() {
            List<Series> compasses = instances(Kind.COMPASS, "MAG");
            int[] c = each("MagX", "MagY", "MagZ");
            int health = column("Health");
            return row -> {
                if (row.number(health) != 0) {
                    add(compasses, row, at(row).vector(row.number(c[0]), row.number(c[1]), row.number(c[2])));
                }
            };
        }

        Consumer<DataFlashRow> receiver() {
            List<Series> receivers = instances(Kind.FIX, "GPS");
            int[] place = each("Lat", "Lng", "Alt");
            int[] velocity = each("Spd", "GCrs", "VZ");
            int[] quality = each("Status", "NSats", "HDop");
            int week = column("GWk", "Week");
            int weekMillis = column("GMS", "TimeMS");
            return row -> {
                if (row.number(quality[0]) >= 2) {
                    at(row).position(row.number(place[0]), row.number(place[1]), row.number(place[2]))
                            .velocity(
                                    row.number(velocity[0]),
                                    Math.toRadians(row.number(velocity[1])),
                                    -row.number(velocity[2]))
                            .receiver(row.number(quality[0]), row.number(quality[1]), row.number(quality[2]))
                            .utc(utc(row.number(week), row.number(weekMillis)));
                    add(receivers, row, reading);
                }
            };
        }

        Consumer<DataFlashRow> airspeed() {
            List<Series> pitots = instances(Kind.AIRSPEED, "ARSP");
            int speed = column("Airspeed");
            int health = column("H", "Health");
            return row -> {
                if (row.number(health) != 0 && Double.isFinite(row.number(speed))) {
                    add(pitots, row, at(row).value(trueOverEquivalent * row.number(speed)));
                }
            };
        }

        Consumer<DataFlashRow> pressure() {
            List<Series> barometers = instances(Kind.PRESSURE, "BARO");
            int pascals = column("Press");
            int health = column("H", "Health");
            return row -> {
                if (row.number(health) != 0 && row.number(pascals) > 0) {
                    if (instance(row) == 0) {
                        trueOverEquivalent = StandardAtmosphere.trueOverEquivalent(row.number(pascals));
                    }
                    add(barometers, row, at(row).value(row.number(pascals)));
                }
            };
        }

        Consumer<DataFlashRow> attitude() {
            Series attitude = series.computeIfAbsent(Kind.ATTITUDE, kind -> List.of(new Series(kind, "ATT", "", 0)))
                    .get(0);
            int[] c = each("Roll", "Pitch", "Yaw");
            return row -> {
                rotation.setRotationVector(0, 0, Math.toRadians(row.number(c[2])))
                        .multiply(turn.setRotationVector(0, Math.toRadians(row.number(c[1])), 0))
                        .multiply(turn.setRotationVector(Math.toRadians(row.number(c[0])), 0, 0))
                        .multiply(parameters.trim);
                out.add(attitude, at(row).rotation(rotation.w, rotation.x, rotation.y, rotation.z));
            };
        }

        private LogMessage at(DataFlashRow row) {
            return reading.at(micros >= 0 ? row.number(micros) / 1e6 : row.number(millis) / 1e3);
        }

        private double instance(DataFlashRow row) {
            return instance >= 0 ? row.number(instance) : ownInstance;
        }

        private void add(List<Series> instances, DataFlashRow row, LogMessage value) {
            double index = instance(row);
            if (index >= 0 && index < MOST_INSTANCES) {
                out.add(instances.get((int) index), value);
            }
        }

        /** The first of these that the message has, or -1. */
        int column(String... names) {
            for (String name : names) {
                if (columns.contains(name)) {
                    return columns.indexOf(name);
                }
            }
            return -1;
        }

        private int[] each(String... names) {
            return Stream.of(names).mapToInt(columns::indexOf).toArray();
        }
    }

    private List<Series> instances(Kind kind, String name) {
        return series.computeIfAbsent(
                kind,
                key -> IntStream.range(0, MOST_INSTANCES)
                        .mapToObj(i -> new Series(kind, name + "[" + i + "]", "", i))
                        .toList());
    }

    private static double utc(double week, double millis) {
        int leapSeconds = week >= YEAR_2017 ? 18 : week >= MID_2015 ? 17 : 16;
        return week > 0 ? GPS_EPOCH + week * WEEK_SECONDS + millis / 1e3 - leapSeconds : Double.NaN;
    }
}
