package dev.plumbline.input.binary.ros;

import dev.plumbline.imu.Mounting;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.binary.ByteSource;
import dev.plumbline.input.binary.Damage;
import dev.plumbline.input.binary.LogFacts;
import dev.plumbline.input.binary.LogMessage;
import dev.plumbline.input.binary.Sequencer;
import dev.plumbline.input.binary.Series;
import dev.plumbline.input.binary.Series.Kind;
import dev.plumbline.input.binary.Vehicle;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What ROS's standard messages mean, in whichever container they come. */
final class RosTopics {
    private enum Type {
        IMU(Kind.IMU),
        MAGNETIC_FIELD(Kind.COMPASS),
        NAV_SAT_FIX(Kind.FIX),
        GPS_FIX(Kind.FIX),
        TWIST(Kind.VELOCITY),
        FLUID_PRESSURE(Kind.PRESSURE);

        final Kind kind;

        Type(Kind kind) {
            this.kind = kind;
        }
    }

    /** A topic that is read, with a series for each device that publishes on it. */
    static final class Topic {
        private final String name;
        private final Type type;
        private final boolean cdr;
        private final OwnType wrapping;
        private final List<String> frames = new ArrayList<>();
        private final List<Series> devices = new ArrayList<>();

        private Topic(String name, Type type, boolean cdr, OwnType wrapping) {
            this.wrapping = wrapping;
            this.name = name;
            this.type = type;
            this.cdr = cdr;
        }
    }

    static final int LONGEST_NAME = 1024;

    private static final int MOST_TOPICS = 256;
    private static final int MOST_DEVICES = 8;
    private static final int MOST_TYPES_NAMED = 8;
    private static final long ZSTD_MAGIC = 0xFD2FB528L;
    private static final double YEAR_2001 = 1e9;

    private final Sequencer out;
    private final Damage damage;
    private final MessageCursor message;
    private final LogMessage reading = new LogMessage();
    private final Map<String, Topic> topics = new HashMap<>();
    private final Set<String> types = new TreeSet<>();

    RosTopics(ByteSource in, Sequencer out, Damage damage) {
        this.out = out;
        this.damage = damage;
        message = new MessageCursor(in);
    }

    /** Null if it is of no use. The encoding is as MCAP names it. */
    @Nullable
    Topic declare(String name, String typeName, String encoding, Optional<OwnType> own) {
        boolean readable = encoding.equals("cdr") || encoding.equals("ros1");
        if (types.size() < MOST_TYPES_NAMED) {
            types.add(Words.quote(readable ? typeName : typeName + " as " + encoding));
        }
        Type type = !readable
                ? null
                : own.isPresent()
                        ? Type.IMU
                        : type(name, typeName.replace("/msg/", "/").replace("::msg::", "/"));
        if (type == null) {
            return null;
        }
        Topic topic = topics.computeIfAbsent(
                name + " " + type + " " + encoding,
                key -> new Topic(name, type, encoding.equals("cdr"), own.orElse(OwnType.PLAIN)));
        if (topics.size() > MOST_TOPICS) {
            throw Failure.of("it has over " + MOST_TOPICS + " topics of sensors; filter it down to those to be read");
        }
        return topic;
    }

    private static @Nullable Type type(String topic, String typeName) {
        return switch (typeName) {
            case "sensor_msgs/Imu" -> Type.IMU;
            case "sensor_msgs/MagneticField" -> Type.MAGNETIC_FIELD;
            case "sensor_msgs/NavSatFix" -> Type.NAV_SAT_FIX;
            case "gps_common/GPSFix", "gps_msgs/GPSFix" -> Type.GPS_FIX;
            case "sensor_msgs/FluidPressure" -> topic.contains("diff") ? null : Type.FLUID_PRESSURE;
            // A twist does not say whether it is a command, or in the body's axes. These names are receivers' own.
            case "geometry_msgs/TwistStamped", "geometry_msgs/TwistWithCovarianceStamped" ->
                topic.endsWith("fix_velocity") || topic.endsWith("gps_vel") ? Type.TWIST : null;
            default -> null;
        };
    }

    /** Reads the message that is the next so many bytes, and leaves the cursor. {@code logged} is in seconds. */
    void read(Topic topic, ByteSource in, long length, double logged) {
        if (!in.has(length)) {
            if (length > ByteSource.MOST) {
                damage.spoilt();
            }
            return;
        }
        if (topic.cdr && length >= 4 && in.u32(0) == ZSTD_MAGIC) {
            throw Failure.of("each of its messages is compressed by itself; unpack it with ros2 bag convert");
        }
        message.begin(in, (int) length, topic.cdr);
        double outer = topic.wrapping.skipAhead(message);
        double inner = message.header();
        double stamp = inner > 0 ? inner : outer;
        reading.at(stamp > 0 ? stamp : logged).logged(logged);
        Series device = message.isBroken() ? null : device(topic);
        boolean useful = readFields(topic, stamp);
        if (device == null || message.isBroken()) {
            damage.spoilt();
        } else if (useful) {
            out.add(device, reading);
        }
    }

    /** The one whose frame the header names; null if there are too many to believe. */
    private @Nullable Series device(Topic topic) {
        for (int i = 0; i < topic.frames.size(); i++) {
            if (message.textIs(topic.frames.get(i))) {
                return topic.devices.get(i);
            }
        }
        if (topic.frames.size() == MOST_DEVICES || message.textLength() > LONGEST_NAME) {
            return null;
        }
        String frame = message.text();
        // A GPSFix has the velocity that a NavSatFix lacks.
        Series device = new Series(
                topic.type.kind, topic.name, frame.replaceFirst("^/", ""), topic.type == Type.NAV_SAT_FIX ? 1 : 0);
        topic.frames.add(frame);
        topic.devices.add(device);
        return device;
    }

    /** Returns false if the message says that it has nothing to tell. */
    private boolean readFields(Topic topic, double stamp) {
        switch (topic.type) {
            case IMU -> readImu();
            case MAGNETIC_FIELD -> reading.vector(message.float64(), message.float64(), message.float64());
            case FLUID_PRESSURE -> reading.value(message.float64());
            case TWIST -> {
                // MAVROS makes its gps_vel of speed and course, and leaves the climb at zero.
                double east = message.float64();
                double north = message.float64();
                reading.velocity(
                        Math.sqrt(east * east + north * north),
                        StrictMath.atan2(east, north),
                        topic.name.endsWith("gps_vel") ? Double.NaN : message.float64());
            }
            case NAV_SAT_FIX -> {
                int status = (byte) message.unsigned(1);
                message.unsigned(2);
                return readPosition(status, Double.NaN, stamp);
            }
            case GPS_FIX -> {
                return readGpsFix(stamp);
            }
        }
        return true;
    }

    private void readImu() {
        double x = message.float64();
        double y = message.float64();
        double z = message.float64();
        double w = message.float64();
        // Drivers with no filter often leave the message's default in place, and do not mark it.
        if (!message.isAbsent() && (x != 0 || y != 0 || z != 0)) {
            reading.rotation(w, x, y, z);
        }
        reading.vector(message.float64(), message.float64(), message.float64());
        if (message.isAbsent()) {
            reading.vector(Double.NaN, Double.NaN, Double.NaN);
        }
        reading.accel(message.float64(), message.float64(), message.float64());
        if (message.isAbsent()) {
            reading.accel(Double.NaN, Double.NaN, Double.NaN);
        }
    }

    /** Its status has a header of its own, lists of satellites, and three codes for where the values came from. */
    private boolean readGpsFix(double stamp) {
        message.header();
        double satellites = (double) message.unsigned(2);
        message.skipIntegers();
        message.unsigned(2);
        for (int i = 0; i < 4; i++) {
            message.skipIntegers();
        }
        int status = (short) message.unsigned(2);
        for (int i = 0; i < 3; i++) {
            message.unsigned(2);
        }
        boolean fixed = readPosition(status, satellites, stamp);
        double track = Math.toRadians(message.float64());
        reading.velocity(message.float64(), track, message.float64());
        return fixed;
    }

    /** The status is negative with no fix, zero for a plain one, and higher for the kinds of augmented one. */
    private boolean readPosition(int status, double satellites, double stamp) {
        reading.position(message.float64(), message.float64(), message.float64())
                .receiver(status > 0 ? 4 : 3, satellites, Double.NaN)
                .utc(stamp > YEAR_2001 ? stamp : Double.NaN);
        return status >= 0;
    }

    LogFacts facts(String format) {
        return new LogFacts(
                format,
                Mounting.FLU,
                new Unit("T", 1e6),
                Vehicle.UNSTATED,
                null,
                "publish the IMU's topic faster",
                "this " + format + " has no sensor_msgs/Imu messages in ROS's own encodings"
                        + (types.isEmpty() ? "" : ", and its types include " + String.join(", ", types))
                        + "; if one of those holds the readings, export it with rostopic echo -p or ros2 topic echo, and otherwise record with the IMU's driver running");
    }
}
