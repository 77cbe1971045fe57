package dev.plumbline.protocol.text;

import dev.plumbline.imu.units.AxisMap;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.protocol.Channel;
import dev.plumbline.protocol.Scales;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * What stock sketches and loggers print, as data.
 *
 * <p>In a template, a channel's name in braces is a number, {@code {clock}} a time of day and {@code {_}} a cell to
 * skip. Blanks match any blanks, or none. A sample is complete when its lines have all come, in order.
 */
final class Sketches {
    /** @param unlabelled whether the lines are bare numbers, which are believed only if they show gravity */
    record Sketch(String name, List<String> lines, Scales scales, boolean unlabelled, String faster) {
        Layout layout() {
            Map<Channel, Unit> units = Map.of(
                    Channel.T,
                    scales.time(),
                    Channel.GX,
                    scales.gyro(),
                    Channel.AX,
                    scales.accel(),
                    Channel.MX,
                    scales.mag());
            return new Layout(
                    name,
                    new TemplateRows(lines).channels(),
                    units,
                    scales.magAxes(),
                    false,
                    faster,
                    () -> new TemplateRows(lines));
        }
    }

    private static final AxisMap AK09916 = AxisMap.parse("x,-y,-z");
    private static final AxisMap AK8963 = AxisMap.parse("y,x,-z");
    private static final Unit DEGREES = Unit.DEGREES_PER_SECOND;

    /** A chip as it powers up: ±250°/s and ±2 g. */
    private static final Scales COUNTS = new Scales(
            Unit.SECONDS, DEGREES.counts(131), Unit.G.counts(16_384), Unit.MICROTESLA.counts(1 / 0.15), AK09916);

    private static final Scales ADAFRUIT_ICM =
            new Scales(Unit.SECONDS, Unit.RADIANS_PER_SECOND, Unit.METRES_PER_SECOND2, Unit.MICROTESLA, AK09916);
    private static final Scales SPARKFUN = new Scales(Unit.SECONDS, DEGREES, Unit.MILLI_G, Unit.MICROTESLA, AK09916);
    private static final Scales MOTION_CAL =
            new Scales(Unit.SECONDS, DEGREES.counts(16), Unit.G.counts(8192), Unit.MICROTESLA.counts(10), AK09916);
    private static final Scales RAZOR = new Scales(Unit.MILLISECONDS, DEGREES, Unit.G, Unit.MICROTESLA, AK8963);

    private static final String NO_DELAY =
            "remove the delay() from the sketch's loop and use 115200 baud, or flash Plumbline's firmware";
    private static final String NINE = "{ax},{ay},{az},{gx},{gy},{gz},{mx},{my},{mz}";
    private static final String OWN = "{t},{gx},{gy},{gz},{ax},{ay},{az}";

    static final List<Sketch> ALL = List.of(
            labelled("i2cdevlib's MPU6050_raw sketch", COUNTS, "a/g: {ax} {ay} {az} {gx} {gy} {gz}"),
            labelled(
                    "Adafruit's MPU6050 basic_readings sketch",
                    Scales.SI,
                    "Acceleration X: {ax}, Y: {ay}, Z: {az} m/s^2",
                    "Rotation X: {gx}, Y: {gy}, Z: {gz} rad/s",
                    "Temperature: {temperature} degC"),
            labelled(
                    "Adafruit's ICM-20948 test sketch",
                    ADAFRUIT_ICM,
                    "Temperature {temperature} deg C",
                    "Accel X: {ax} Y: {ay} Z: {az} m/s^2",
                    "Mag X: {mx} Y: {my} Z: {mz} uT",
                    "Gyro X: {gx} Y: {gy} Z: {gz} radians/s"),
            labelled(
                    "SparkFun's ICM-20948 example",
                    SPARKFUN,
                    "Scaled. Acc (mg) [ {ax}, {ay}, {az} ], Gyr (DPS) [ {gx}, {gy}, {gz} ], Mag (uT) [ {mx}, {my}, {mz} ], Tmp (C) [ {temperature} ]"),
            labelled(
                    "SparkFun's ICM-20948 example, raw",
                    COUNTS,
                    "RAW. Acc [ {ax}, {ay}, {az} ], Gyr [ {gx}, {gy}, {gz} ], Mag [ {mx}, {my}, {mz} ], Tmp [ {_}"),
            labelled(
                    "the Arduino playground MPU-6050 sketch",
                    COUNTS,
                    "AcX = {ax} | AcY = {ay} | AcZ = {az} | Tmp = {temperature} | GyX = {gx} | GyY = {gy} | GyZ = {gz}"),
            labelled("a MotionCal feed", ADAFRUIT_ICM, "Uni:" + NINE),
            labelled("a MotionCal feed, raw", MOTION_CAL, "Raw:" + NINE),
            bare(
                    "an OpenLog Artemis",
                    SPARKFUN,
                    "{_}/{_}/{_},{clock}," + NINE + ",{temperature},{_},",
                    "raise the sample rate in its menu"),
            bare(
                    "a SparkFun 9DoF Razor M0",
                    RAZOR,
                    ("{t}," + NINE).replace(",", ", "),
                    "raise the log rate in its menu"),
            bare("Plumbline's CSV lines", Scales.SI, OWN, Layout.FASTER),
            bare("Plumbline's CSV lines", Scales.SI, OWN + ",{temperature}", Layout.FASTER),
            bare("Plumbline's CSV lines", Scales.SI, OWN + ",{mx},{my},{mz}", Layout.FASTER),
            bare("Plumbline's CSV lines", Scales.SI, OWN + ",{mx},{my},{mz},{temperature}", Layout.FASTER),
            bare(
                    "Plumbline's CSV lines",
                    Scales.SI,
                    OWN + ",{mx},{my},{mz},{temperature},{airspeed},{ground_speed},{track}",
                    Layout.FASTER),
            bare(
                    "Plumbline's CSV lines",
                    Scales.SI,
                    OWN + ",{mx},{my},{mz},{temperature},{airspeed},{ground_speed},{track},{vertical_speed}",
                    Layout.FASTER));

    /** The labels of Adafruit's plotter sketch. Others print them too, in other units, so they are only a hint. */
    static final Pattern ADAFRUIT_PLOTTER =
            Pattern.compile(".*AccelX:.*,AccelY:.*,AccelZ:.*, ?GyroX:.*,GyroY:.*,GyroZ:.*");

    /** How an OpenLog Artemis starts its header, whose columns vary with its settings. */
    static final Pattern ARTEMIS_HEADER = Pattern.compile("(rtcDate,|rtcTime,|micros,)+(.*,)?aX,aY,aZ,.*");

    static final Scales ARTEMIS = SPARKFUN;

    /** The Razor AHRS firmware, and the like. */
    static final Pattern ANGLES_ONLY =
            Pattern.compile("(?i)\\W*(ypr|euler|orientation|quat|yaw|pitch|roll|heading|angle)[^\\d-]{0,20}-?\\d.*");

    /** What ElectronicCats' MPU6050_raw prints before it writes zeros over the offset registers. */
    private static final byte[] TRIM_BANNER = "Updating internal sensor offsets".getBytes(StandardCharsets.US_ASCII);

    static final String TRIM_WARNING =
            "the sketch overwrites the sensor's offsets; ElectronicCats' MPU6050_raw erases the accelerometer's factory trim that way, and a level board then reads tens of degrees over; "
                    + "delete its setXAccelOffset, setYAccelOffset and setZAccelOffset lines, or flash Plumbline's firmware, and then unplug the board to bring the trim back";

    private Sketches() {}

    /** Looks at the line's end, as noise may come ahead of it. */
    static boolean isTrimBanner(byte[] bytes, int start, int end) {
        int last = end;
        while (last > start && (bytes[last - 1] == '.' || bytes[last - 1] <= ' ')) {
            last--;
        }
        int first = last - TRIM_BANNER.length;
        return first >= start && Arrays.equals(bytes, first, last, TRIM_BANNER, 0, TRIM_BANNER.length);
    }

    private static Sketch labelled(String name, Scales scales, String... lines) {
        return new Sketch(name, List.of(lines), scales, false, NO_DELAY);
    }

    private static Sketch bare(String name, Scales scales, String line, String faster) {
        return new Sketch(name, List.of(line), scales, true, faster);
    }
}
