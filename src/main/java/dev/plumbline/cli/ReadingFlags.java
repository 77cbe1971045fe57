package dev.plumbline.cli;

import dev.plumbline.input.ReadingFlag;
import dev.plumbline.input.ReadingOptions;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How to read the input. */
final class ReadingFlags {
    @Option(
            names = "--format",
            paramLabel = "NAME",
            description = "wire, mavlink, witmotion or text. Default: detected.")
    private @Nullable String format;

    @Option(
            names = "--columns",
            paramLabel = "LIST",
            description = "What each column is, such as t,gx,gy,gz,ax,ay,az. _ skips one and -gy flips one.")
    private @Nullable String columns;

    @Option(names = "--rate", paramLabel = "HZ", description = "Sample rate; replaces any times in the input.")
    private @Nullable String rate;

    @Option(names = "--time-unit", paramLabel = "UNIT", description = "s, ms, us or ns.")
    private @Nullable String timeUnit;

    @Option(names = "--gyro-unit", paramLabel = "UNIT", description = "rad/s, deg/s, or counts:N per deg/s.")
    private @Nullable String gyroUnit;

    @Option(names = "--accel-unit", paramLabel = "UNIT", description = "m/s2, g, mg, or counts:N per g.")
    private @Nullable String accelUnit;

    @Option(names = "--mag-unit", paramLabel = "UNIT", description = "uT, gauss, or counts:N per uT.")
    private @Nullable String magUnit;

    @Option(
            names = "--mag-axes",
            paramLabel = "AXES",
            description = "The magnetometer's axes that lie along the gyro's x, y and z, such as x,-y,-z.")
    private @Nullable String magAxes;

    @Option(
            names = "--clock-scale",
            paramLabel = "X",
            description =
                    "True seconds for each of the board's. Default: measured live, within 2 %%. Give 1 for a simulator.")
    private @Nullable String clockScale;

    @Option(
            names = "--sensor",
            paramLabel = "NAME",
            description = "Which device, topic or instance to read, of several.")
    private @Nullable String sensor;

    ReadingOptions options() {
        ReadingOptions options = ReadingOptions.NONE;
        for (ReadingFlag flag : ReadingFlag.values()) {
            ReadingOptions before = options;
            options = Objects.requireNonNullElse(
                    Parse.flag("--" + flag.word(), text(flag), text -> flag.set(before, text)), before);
        }
        return options;
    }

    private @Nullable String text(ReadingFlag flag) {
        return switch (flag) {
            case FORMAT -> format;
            case COLUMNS -> columns;
            case RATE -> rate;
            case TIME_UNIT -> timeUnit;
            case GYRO_UNIT -> gyroUnit;
            case ACCEL_UNIT -> accelUnit;
            case MAG_UNIT -> magUnit;
            case MAG_AXES -> magAxes;
            case CLOCK_SCALE -> clockScale;
            case SENSOR -> sensor;
        };
    }
}
