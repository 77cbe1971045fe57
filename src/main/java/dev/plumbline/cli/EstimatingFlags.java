package dev.plumbline.cli;

import dev.plumbline.calibration.Profile;
import dev.plumbline.calibration.TomlFile;
import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.Filter;
import dev.plumbline.estimation.Motion;
import dev.plumbline.imu.Mounting;
import dev.plumbline.imu.units.StandardAtmosphere;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.ReadingOptions;
import dev.plumbline.input.file.Log;
import dev.plumbline.pipeline.PipelineSettings;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Numbers;
import dev.plumbline.support.Words;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How to estimate. */
final class EstimatingFlags {
    @Option(
            names = "--mount",
            paramLabel = "XYZ",
            description =
                    "Where the sensor's x, y and z point: three of f, b, l, r, u, d. Default: flu; frd for MAVLink.")
    private @Nullable Mounting mounting;

    @Option(
            names = "--calibration",
            paramLabel = "PROFILE.toml",
            description = "Apply a profile from 'plumbline calibrate'.")
    private @Nullable Path calibration;

    @Option(names = "--filter", paramLabel = "NAME", description = "adaptive (the default) or classic.")
    private @Nullable Filter filter;

    @Option(
            names = "--motion",
            paramLabel = "MODEL",
            description = "A hint that helps a start under way: auto (the default), free, aircraft, ground or boat.")
    private @Nullable Motion motion;

    @Option(
            names = "--cruise-speed",
            paramLabel = "SPEED",
            description =
                    "The vehicle's usual speed, such as 90kt, 160km/h, 100mph or 46 (m/s): a hint for a start under way with no speed input.")
    private @Nullable String cruiseSpeed;

    @Option(
            names = "--qnh",
            paramLabel = "PRESSURE",
            description = "The altimeter setting, such as 1030hPa or 30.42inHg. It gives indicated_altitude.")
    private @Nullable String qnh;

    @Option(names = "--no-mag", description = "Ignore the magnetometer.")
    private boolean noMag;

    @Option(
            names = "--declination",
            paramLabel = "DEG",
            description =
                    "East positive; makes a magnetic heading true. Default: the World Magnetic Model's, where the place is known.")
    private @Nullable String declination;

    @Option(
            names = "--position",
            paramLabel = "LAT,LON",
            description = "Degrees north and east: the place for the magnetic model, until a fix gives one.")
    private @Nullable String position;

    @Option(names = "--noiseless", description = "The data is synthetic, so a repeated reading is not a stuck sensor.")
    private boolean noiseless;

    PipelineSettings settings(ReadingOptions reading) {
        EstimatorSettings estimator = EstimatorSettings.defaults()
                .withMagnetometer(!noMag)
                .withNoiseless(noiseless)
                .withDate(LocalDate.now(ZoneOffset.UTC));
        Set<PipelineSettings.Named> named = EnumSet.noneOf(PipelineSettings.Named.class);
        if (filter != null) {
            named.add(PipelineSettings.Named.FILTER);
            estimator = estimator.withFilter(filter);
        }
        if (motion != null) {
            named.add(PipelineSettings.Named.MOTION);
            estimator = estimator.withMotion(motion);
        }
        if (filter == Filter.CLASSIC && motion != null && motion != Motion.FREE && motion != Motion.AUTO) {
            Terminal.STANDARD_ERROR.say("--filter classic has no motion model, so --motion has no effect");
        }
        if (cruiseSpeed != null && estimator.motion() == Motion.FREE) {
            throw Failure.wrongCall("--cruise-speed is for a vehicle; leave out --motion free");
        }
        if (cruiseSpeed != null) {
            estimator = estimator.withCruiseSpeed(Objects.requireNonNull(
                    Parse.flag("--cruise-speed", cruiseSpeed, text -> Unit.parseSpeed(text, 0.1, 400))));
        }
        if (declination != null) {
            estimator = estimator.withDeclinationRadians(
                    Math.toRadians(Parse.number("--declination", declination, -180, 180, 0)));
        }
        EstimatorSettings unplaced = estimator;
        estimator = Objects.requireNonNullElse(
                Parse.flag("--position", position, text -> placed(unplaced, text)), unplaced);
        return new PipelineSettings(
                reading,
                estimator,
                mounting,
                calibration == null ? Profile.NONE : Profile.of(TomlFile.read(calibration)),
                Map.of(),
                false,
                named,
                Objects.requireNonNullElse(Parse.flag("--qnh", qnh, StandardAtmosphere::parseSetting), Double.NaN));
    }

    private static EstimatorSettings placed(EstimatorSettings settings, String text) {
        String[] parts = text.strip().split("\\s*,\\s*", -1);
        if (parts.length != 2) {
            throw new IllegalArgumentException(Words.quote(text) + " is not LAT,LON in degrees, such as 47.6,-122.3");
        }
        return settings.withPositionDegrees(
                Numbers.within("the latitude, north positive,", parts[0], -90, 90),
                Numbers.within("the longitude, east positive,", parts[1], -180, 180));
    }

    void refuseOverwrite(@Nullable Path output) {
        if (calibration != null && output != null && Log.isSameFile(calibration, output)) {
            throw Failure.wrongCall("the output would overwrite the profile " + calibration + "; choose another name");
        }
    }

    @Nullable
    Path calibrationFile() {
        return calibration;
    }
}
