package dev.plumbline.cli;

import dev.plumbline.analysis.HtmlPage;
import dev.plumbline.calibration.CalibrationStep;
import dev.plumbline.calibration.Fit;
import dev.plumbline.calibration.Profile;
import dev.plumbline.calibration.TomlFile;
import dev.plumbline.imu.Mounting;
import dev.plumbline.imu.sensor.Calibration;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.input.ReadingOptions;
import dev.plumbline.input.file.Log;
import dev.plumbline.input.file.Logs;
import dev.plumbline.output.file.Output;
import dev.plumbline.output.file.SafeFile;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Words;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "calibrate", description = "Find one of a board's errors, from a log or live, and add it to a profile.")
final class CalibrateCommand implements Runnable {
    @Parameters(index = "0", paramLabel = "STEP", description = "gyro, accel, mag, level, temperature or noise.")
    private CalibrationStep step = CalibrationStep.GYRO;

    @Parameters(index = "1..*", paramLabel = "LOG|PORT", description = "A log, or a PORT as for run.")
    private List<String> names = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "PROFILE.toml",
            required = true,
            description = "The profile to add to.")
    private Path output = Path.of("");

    @Option(names = "--report", paramLabel = "FILE.html", description = "Draw the points before and after.")
    private @Nullable Path report;

    @Option(names = "--relevel", description = "For level: only hold it level, and keep which way is forward.")
    private boolean relevel;

    @Option(
            names = "--heading-offset",
            paramLabel = "DEG",
            description = "For level: add this to heading. Needs no log.")
    private @Nullable String headingOffset;

    @Option(
            names = "--mount",
            paramLabel = "XYZ",
            description = "For level alone: roughly where the sensor's axes point.")
    private @Nullable Mounting mounting;

    @Option(
            names = "--chip",
            paramLabel = "CHIP",
            description = "mpu6050, mpu9250 or icm20948, if the input does not say.")
    private @Nullable Chip chip;

    @Option(
            names = "--duration",
            paramLabel = "SECONDS",
            description = "How long to listen to a port. Default: until done.")
    private @Nullable String duration;

    @Option(names = "--baud", paramLabel = "N", description = "A port's baud rate. Default: found by trying.")
    private @Nullable String baud;

    @Mixin
    private ReadingFlags reading = new ReadingFlags();

    @Override
    public void run() {
        if (step != CalibrationStep.LEVEL && (relevel || headingOffset != null)) {
            throw Failure.wrongCall("--relevel and --heading-offset belong to 'calibrate level'; leave them out");
        }
        if (names.isEmpty() && headingOffset == null) {
            throw Failure.wrongCall("name a log or a port; see 'plumbline calibrate --help'");
        }
        if (report != null && Log.isSameFile(report, output)) {
            throw Failure.wrongCall("the report and the profile need different files");
        }
        Log.refuseOverwrite(Logs.of(names), output);
        Log.refuseOverwrite(Logs.of(names), report);
        Profile profile = Files.exists(output) ? Profile.of(TomlFile.read(output)) : Profile.NONE;
        Calibration.Level level = profile.calibration().level();
        double offset = Math.toRadians(
                Parse.number("--heading-offset", headingOffset, -360, 360, Math.toDegrees(level.headingOffset())));
        Calibration known = profile.calibration().withLevel(new Calibration.Level(level.up(), level.noseUp(), offset));
        Fit fit = names.isEmpty()
                ? new Fit(known, List.of("The heading offset is set"), List.of())
                : measure(profile.with(known));
        SafeFile.replace(output, profile.with(fit.calibration()).toml(), SafeFile.Kind.PROFILE);
        Output.print(String.join("\n", fit.lines()) + "\n");
        if (report != null) {
            HtmlPage page = new HtmlPage("Calibration: " + Words.of(step));
            page.add("pre", String.join("\n", fit.lines()));
            page.add("p", HtmlPage.HOW_TO_ZOOM);
            fit.plots().forEach(page::plot);
            page.write(report);
        }
        Terminal.STANDARD_ERROR.say("wrote " + output + "; use it with --calibration " + output);
    }

    private Fit measure(Profile profile) {
        ReadingOptions options = reading.options();
        CalibrationSession session = new CalibrationSession(step, relevel, profile);
        if (RawInput.isPort(names, duration != null)) {
            session.listen(names.get(0), baud, options, Parse.number("--duration", duration, 1, 86_400, Double.NaN));
        } else {
            Log log = Logs.one(names);
            session.read(log, step == CalibrationStep.MAG ? RawInput.withCompass(log, options) : options);
        }
        return session.fit(mounting, chip == null ? "" : chip.name());
    }
}
