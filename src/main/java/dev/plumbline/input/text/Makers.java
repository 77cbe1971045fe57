package dev.plumbline.input.text;

import dev.plumbline.imu.Mounting;
import dev.plumbline.imu.units.AxisMap;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.Channel;
import dev.plumbline.input.Columns;
import dev.plumbline.input.text.Maker.Alias;
import dev.plumbline.input.text.Maker.Bare;
import dev.plumbline.input.text.Maker.CompassAxes;
import dev.plumbline.input.text.Maker.Faster;
import dev.plumbline.input.text.Maker.Habit;
import dev.plumbline.input.text.Maker.Ignored;
import dev.plumbline.input.text.Maker.Mounted;
import dev.plumbline.input.text.Maker.Opens;
import dev.plumbline.input.text.Maker.Primary;
import dev.plumbline.input.text.Maker.Quirk;
import dev.plumbline.input.text.Maker.Scale;
import dev.plumbline.input.text.Maker.Ticks;
import dev.plumbline.input.text.Maker.Usual;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The table of dialects: all that only a maker's convention can settle. The layout of the text is never here, as the
 * general rules find that. The first row whose sign is found applies.
 *
 * <p>A board's learned state is filed under its description, so a name here must not change.
 */
final class Makers {
    private static final int SIGN_LINES = 200;
    private static final int SIGN_CHARACTERS = 4000;

    private static final Habit AK09916 = new CompassAxes(AxisMap.parse("x,-y,-z"));
    private static final Habit AK8963 = new CompassAxes(AxisMap.parse("y,x,-z"));
    private static final Habit FRD = new Mounted(Mounting.FRD);

    private static final Habit RADIANS = new Usual(Channel.GX, Unit.RADIANS_PER_SECOND);
    private static final Habit DEGREES = new Usual(Channel.GX, Unit.DEGREES_PER_SECOND);
    private static final Habit METRES = new Usual(Channel.AX, Unit.METRES_PER_SECOND2);
    private static final Habit MILLI_G = new Usual(Channel.AX, Unit.MILLI_G);
    private static final Habit MICROTESLA = new Usual(Channel.MX, Unit.MICROTESLA);

    /** An InvenSense chip as it powers up: ±250°/s and ±2 g. */
    private static final Habit GYRO_COUNTS = new Usual(Channel.GX, Unit.DEGREES_PER_SECOND.counts(131));

    private static final Habit ACCEL_COUNTS = new Usual(Channel.AX, Unit.G.counts(16_384));

    private static final Habit NO_DELAY =
            new Faster("remove the delay() from the sketch's loop and use 115200 baud, or flash Plumbline's firmware");

    private static final String NINE = "ax,ay,az,gx,gy,gz,mx,my,mz";

    /** Those whose text has words in it. */
    private static final List<Maker> WORDED = List.of(
            Maker.of("i2cdevlib's MPU6050_raw sketch", "^\\s*a/g:\\s*-?\\d+\\s", GYRO_COUNTS, ACCEL_COUNTS, NO_DELAY),
            Maker.of(
                    "Adafruit's MPU6050 basic_readings sketch",
                    "^\\s*Rotation X:.*, Y:.* rad/s\\s*Temperature:.* degC",
                    new Opens(Channel.AX),
                    NO_DELAY),
            Maker.of(
                    "Adafruit's MPU6050 plotter sketch",
                    "AccelX:[^,]*,AccelY:[^,]*,AccelZ:[^,]*, ?GyroX:",
                    Quirk.OWN_UNITS),
            Maker.of(
                    "Adafruit's ICM-20948 test sketch",
                    "Temperature \\S+ deg C\\s*Accel X:.*\\s*Mag X:.* uT\\s*Gyro X:.* radians/s",
                    AK09916,
                    new Opens(Channel.TEMPERATURE),
                    NO_DELAY),
            Maker.of("SparkFun's ICM-20948 example", "Scaled\\. Acc \\(mg\\) \\[", AK09916, NO_DELAY),
            Maker.of(
                    "SparkFun's ICM-20948 example, raw",
                    "RAW\\. Acc \\[",
                    GYRO_COUNTS,
                    ACCEL_COUNTS,
                    new Usual(Channel.MX, Unit.MICROTESLA.counts(1 / 0.15)),
                    AK09916,
                    new Ignored(Channel.TEMPERATURE),
                    NO_DELAY),
            Maker.of(
                    "the Arduino playground MPU-6050 sketch",
                    "AcX ?= ?-?\\d+ ?\\| ?AcY|^accel x,y,z: -?\\d+,",
                    GYRO_COUNTS,
                    ACCEL_COUNTS,
                    NO_DELAY),
            Maker.of("a Raspberry Pi MPU-6050 script", "^gyro_xout:\\s+-?\\d+\\s+scaled:", GYRO_COUNTS, ACCEL_COUNTS),
            Maker.of("Kris Winer's MPU-9250 sketch", "^mx = .* mG\\s*q0 = ", AK8963, new Opens(Channel.AX), NO_DELAY),
            Maker.of("an ICM20948_WE example", "^Magnetometer Data in .{1,2}Tesla", AK09916, NO_DELAY),
            Maker.of(
                    "a MotionCal feed",
                    "^Uni:([^,\\n]+,){8}",
                    new Alias("Uni", NINE),
                    RADIANS,
                    METRES,
                    MICROTESLA,
                    AK09916,
                    NO_DELAY),
            Maker.of(
                    "a MotionCal feed, raw",
                    "^Raw:([^,\\n]+,){8}",
                    new Alias("Raw", NINE),
                    new Usual(Channel.GX, Unit.DEGREES_PER_SECOND.counts(16)),
                    new Usual(Channel.AX, Unit.G.counts(8192)),
                    new Usual(Channel.MX, Unit.MICROTESLA.counts(10)),
                    AK09916,
                    NO_DELAY),
            Maker.of(
                    "an OpenLog Artemis",
                    "^(rtcDate|rtcTime|micros),(.*,)?aX,aY,aZ,",
                    DEGREES,
                    MILLI_G,
                    MICROTESLA,
                    AK09916),
            Maker.of("a PX4 log", "gyro_rad\\[0]", new Usual(Channel.T, Unit.MICROSECONDS), FRD, Quirk.NORTH_EAST_DOWN),
            Maker.of(
                    "an ArduPilot log",
                    "Time[UM]S\\W+(IMU\\.)?(I\\W+)?(IMU\\.)?GyrX\\W",
                    RADIANS,
                    METRES,
                    FRD,
                    new Primary("0"),
                    new Ignored(Channel.TEMPERATURE)),
            Maker.of("a Betaflight log", "gyroADC\\[0]", DEGREES),
            Maker.of(
                    "a Gyroflow log",
                    "^\"?[tga]scale\\W",
                    new Scale("tscale", Channel.T, Unit.SECONDS),
                    new Scale("gscale", Channel.GX, Unit.RADIANS_PER_SECOND),
                    new Scale("ascale", Channel.AX, Unit.G),
                    new Scale("mscale", Channel.MX, Unit.GAUSS)),
            Maker.of(
                    "an Xsens export",
                    "SampleTimeFine|^Counter\\tAcc_X",
                    new Ticks(List.of(new Unit("0.1 ms", 1e-4), Unit.MICROSECONDS)),
                    // Its field is a share of that where it was calibrated, which is about 50 µT.
                    new Usual(Channel.MX, new Unit("Earth fields", 50))),
            // Apple's names, and then those of ROS.
            Maker.of("", "accelerometerAcceleration", Quirk.ACCEL_POINTS_DOWN, RADIANS),
            Maker.of("", "angular_velocity", RADIANS));

    /** Those that write numbers alone. Many a home-made line has the same shape, so the readings must bear them out. */
    static final List<Maker> BARE = Stream.concat(
                    Stream.of(
                            Maker.of(
                                    "an OpenLog Artemis",
                                    "^\\d+/\\d+/\\d+,\\d+:",
                                    new Bare(Columns.parse("_,t," + NINE + ",temperature,_,_")),
                                    DEGREES,
                                    MILLI_G,
                                    MICROTESLA,
                                    AK09916,
                                    new Faster("raise the sample rate in its menu")),
                            Maker.of(
                                    "a SparkFun 9DoF Razor M0",
                                    "^\\d+, ",
                                    new Bare(Columns.parse("t," + NINE)),
                                    new Usual(Channel.T, Unit.MILLISECONDS),
                                    DEGREES,
                                    new Usual(Channel.AX, Unit.G),
                                    MICROTESLA,
                                    AK8963,
                                    new Faster("raise the log rate in its menu"))),
                    Stream.of(
                                    "",
                                    ",temperature",
                                    ",mx,my,mz",
                                    ",mx,my,mz,temperature",
                                    ",mx,my,mz,temperature,airspeed,ground_speed,track",
                                    ",mx,my,mz,temperature,airspeed,ground_speed,track,vertical_speed")
                            .map(more -> Maker.of(
                                    "Plumbline's CSV lines",
                                    "",
                                    new Bare(Columns.parse("t,gx,gy,gz,ax,ay,az" + more)),
                                    new Usual(Channel.T, Unit.SECONDS),
                                    RADIANS,
                                    METRES,
                                    MICROTESLA)))
            .toList();

    private Makers() {}

    /** {@link Maker#NONE} if the lines bear nobody's sign. */
    static Maker of(List<Line> lines) {
        String text = text(lines);
        return WORDED.stream()
                .filter(maker -> maker.sign().matcher(text).find())
                .findFirst()
                .orElse(Maker.NONE);
    }

    /** As much of the lines as a sign is looked for in. */
    static String text(List<Line> lines) {
        return lines.stream()
                .limit(SIGN_LINES)
                .map(line -> line.text.substring(0, Math.min(line.text.length(), SIGN_CHARACTERS)))
                .collect(Collectors.joining("\n"));
    }
}
