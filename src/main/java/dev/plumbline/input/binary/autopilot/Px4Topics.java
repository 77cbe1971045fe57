package dev.plumbline.input.binary.autopilot;

import dev.plumbline.imu.units.StandardAtmosphere;
import dev.plumbline.input.binary.ByteSource;
import dev.plumbline.input.binary.LogMessage;
import dev.plumbline.input.binary.Sequencer;
import dev.plumbline.input.binary.Series;
import dev.plumbline.input.binary.Series.Kind;
import dev.plumbline.input.binary.autopilot.ULogFormats.Field;
import dev.plumbline.input.binary.autopilot.ULogFormats.Layout;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What PX4's topics mean, under the names that its releases have used. All that are read here are in the vehicle's
 * forward-right-down axes, with the board's rotation already applied.
 */
final class Px4Topics {
    /** PX4 publishes here whichever IMU it is flying by. */
    static final String PRIMARY = "sensor_combined";

    private static final int MOST_INSTANCES = 8;

    /** The rank of a topic that serves only where the better one of its kind is not logged. */
    private static final int SECOND_BEST = MOST_INSTANCES;

    private static final double MOST_HECTOPASCALS = 2000;
    private static final double YEAR_2001 = 1e9;

    private final ByteSource in;
    private final Sequencer out;
    private final LogMessage reading = new LogMessage();

    /** A topic may be subscribed to again, and is then still the same device. */
    private final Map<String, Runnable> readers = new HashMap<>();

    Px4Topics(ByteSource in, Sequencer out) {
        this.in = in;
        this.out = out;
    }

    /** What reads that topic's message at the cursor; null if it is of no use. */
    @Nullable
    Runnable reader(String topic, int instance, Layout layout) {
        return instance >= MOST_INSTANCES
                ? null
                : readers.computeIfAbsent(topic + " " + instance, key -> new Topic(topic, instance, layout).reader());
    }

    private double get(@Nullable Field field) {
        return field == null ? Double.NaN : field.type().read(in, ULogReader.FIELDS + field.offset());
    }

    private record Triple(
            @Nullable Field x, @Nullable Field y, @Nullable Field z) {}

    private final class Topic {
        private final String name;
        private final int instance;
        private final Layout layout;
        private final @Nullable Field published;
        private final @Nullable Field sampled;

        Topic(String name, int instance, Layout layout) {
            this.name = name;
            this.instance = instance;
            this.layout = layout;
            published = field("timestamp");
            sampled = field("timestamp_sample");
        }

        @Nullable
        Runnable reader() {
            return switch (name) {
                case PRIMARY -> combined();
                case "vehicle_imu" -> integrals();
                case "vehicle_magnetometer" -> compass();
                case "vehicle_gps_position", "vehicle_gnss" -> receiver(0);
                case "sensor_gps", "sensor_gnss" -> receiver(SECOND_BEST);
                case "airspeed" -> airspeed(0);
                case "airspeed_validated" -> airspeed(SECOND_BEST);
                case "vehicle_air_data" -> pressure(0);
                case "sensor_baro" -> pressure(2 * SECOND_BEST);
                case "vehicle_attitude" -> attitude();
                default -> null;
            };
        }

        private Runnable combined() {
            Series imu = series(Kind.IMU, 0);
            Triple gyro = triple("gyro_rad", "gyro_rad_s");
            Triple accel = triple("accelerometer_m_s2");
            Field gyroClips = field("gyro_clipping");
            Field accelClips = field("accelerometer_clipping");
            Runnable slower = slowerSensors();
            return () -> {
                slower.run();
                out.add(
                        imu,
                        reading.at(time())
                                .vector(get(gyro.x), get(gyro.y), get(gyro.z))
                                .accel(get(accel.x), get(accel.y), get(accel.z))
                                .clipped(get(gyroClips) > 0, get(accelClips) > 0));
            };
        }

        /** Early releases repeat the last reading of the compass and barometer in each sensor_combined, with its age. */
        private Runnable slowerSensors() {
            Series compass = series(Kind.COMPASS, SECOND_BEST);
            Series barometer = series(Kind.PRESSURE, SECOND_BEST);
            Triple mag = triple("magnetometer_ga");
            Field magAge = field("magnetometer_timestamp_relative");
            Field altitude = field("baro_alt_meter");
            Field altitudeAge = field("baro_timestamp_relative");
            double[] last = new double[2];
            return () -> {
                double magTime = relative(magAge);
                if (magTime > 0 && magTime != last[0]) {
                    last[0] = magTime;
                    out.add(compass, reading.at(magTime).vector(get(mag.x), get(mag.y), get(mag.z)));
                }
                double altitudeTime = relative(altitudeAge);
                if (altitudeTime > 0 && altitudeTime != last[1]) {
                    last[1] = altitudeTime;
                    out.add(barometer, reading.at(altitudeTime).value(StandardAtmosphere.pascals(get(altitude))));
                }
            };
        }

        private double relative(@Nullable Field micros) {
            return get(micros) == Integer.MAX_VALUE ? Double.NaN : (get(published) + get(micros)) / 1e6;
        }

        private Runnable integrals() {
            Series imu = new Series(Kind.IMU, name + "[" + instance + "]", "", SECOND_BEST + instance);
            Triple angle = triple("delta_angle");
            Triple velocity = triple("delta_velocity");
            Field angleStep = field("delta_angle_dt", "dt");
            Field velocityStep = field("delta_velocity_dt", "dt");
            return () -> {
                double a = 1e6 / get(angleStep);
                double v = 1e6 / get(velocityStep);
                out.add(
                        imu,
                        reading.at(time())
                                .vector(a * get(angle.x), a * get(angle.y), a * get(angle.z))
                                .accel(v * get(velocity.x), v * get(velocity.y), v * get(velocity.z)));
            };
        }

        private Runnable compass() {
            Series compass = series(Kind.COMPASS, 0);
            Triple mag = triple("magnetometer_ga");
            return () -> out.add(compass, reading.at(time()).vector(get(mag.x), get(mag.y), get(mag.z)));
        }

        private Runnable receiver(int rank) {
            Series receiver = series(Kind.FIX, rank);
            // Newer releases have degrees and metres, where older ones have whole numbers of 1e-7 degrees and of mm.
            boolean whole = field("lat") != null;
            double degrees = whole ? 1e-7 : 1;
            double metres = whole ? 1e-3 : 1;
            Triple place = new Triple(
                    field("lat", "latitude_deg", "latitude"),
                    field("lon", "longitude_deg", "longitude"),
                    field("alt", "altitude_msl_m", "altitude_msl"));
            Triple velocity = new Triple(
                    field("vel_n_m_s", "vel_north"), field("vel_e_m_s", "vel_east"), field("vel_d_m_s", "vel_down"));
            Field moving = field("vel_ned_valid");
            Field type = field("fix_type");
            Field satellites = field("satellites_used");
            Field hdop = field("hdop");
            Field utc = field("time_utc_usec");
            return () -> {
                // Type 8 is a position that was extrapolated, not measured.
                if (!(get(type) >= 2 && get(type) < 8)) {
                    return;
                }
                reading.at(get(published) / 1e6)
                        .position(degrees * get(place.x), degrees * get(place.y), metres * get(place.z))
                        .receiver(get(type), get(satellites), get(hdop))
                        .utc(get(utc) / 1e6 > YEAR_2001 ? get(utc) / 1e6 : Double.NaN);
                if (get(moving) != 0) {
                    double north = get(velocity.x);
                    double east = get(velocity.y);
                    reading.velocity(
                            Math.sqrt(north * north + east * east), StrictMath.atan2(east, north), -get(velocity.z));
                }
                out.add(receiver, reading);
            };
        }

        private Runnable airspeed(int rank) {
            Series pitot = series(Kind.AIRSPEED, rank);
            Field speed = field("true_airspeed_m_s");
            // Of airspeed_validated: sources 1 to 3 are sensors, and the others are PX4's own guesses.
            Field source = field("airspeed_source", "selected_airspeed_index");
            return () -> {
                if (Double.isFinite(get(speed)) && (source == null || (get(source) >= 1 && get(source) <= 3))) {
                    out.add(pitot, reading.at(time()).value(get(speed)));
                }
            };
        }

        private Runnable pressure(int rank) {
            Series barometer = series(Kind.PRESSURE, rank);
            Field pressure = field("baro_pressure_pa", "pressure");
            // Older releases have sensor_baro in hPa.
            return () -> out.add(
                    barometer, reading.at(time()).value(get(pressure) * (get(pressure) < MOST_HECTOPASCALS ? 100 : 1)));
        }

        private Runnable attitude() {
            Series attitude = series(Kind.ATTITUDE, 0);
            Triple first = triple("q");
            Field last = layout.field(3, "q");
            return () ->
                    out.add(attitude, reading.at(time()).rotation(get(first.x), get(first.y), get(first.z), get(last)));
        }

        private double time() {
            return (get(sampled) > 0 ? get(sampled) : get(published)) / 1e6;
        }

        private Series series(Kind kind, int rank) {
            return new Series(kind, instance == 0 ? name : name + "[" + instance + "]", "", rank + instance);
        }

        private @Nullable Field field(String... names) {
            return layout.field(0, names);
        }

        private Triple triple(String... names) {
            return new Triple(layout.field(0, names), layout.field(1, names), layout.field(2, names));
        }
    }
}
