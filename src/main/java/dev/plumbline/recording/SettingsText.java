package dev.plumbline.recording;

import dev.plumbline.calibration.Profile;
import dev.plumbline.calibration.TomlFile;
import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.Filter;
import dev.plumbline.estimation.Learned;
import dev.plumbline.estimation.Motion;
import dev.plumbline.imu.Mounting;
import dev.plumbline.imu.units.AxisMap;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.Columns;
import dev.plumbline.input.ReadingOptions;
import dev.plumbline.pipeline.PipelineSettings;
import dev.plumbline.support.Failure;
import dev.plumbline.support.JsonText;
import dev.plumbline.support.Words;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The settings that a recording was made with, to and from TOML, exactly. The profile travels as its own file's text. */
public final class SettingsText {
    private SettingsText() {}

    public static String of(PipelineSettings settings) {
        ReadingOptions r = settings.reading();
        EstimatorSettings e = settings.estimator();
        Mounting mounting = settings.mounting();
        StringBuilder text = new StringBuilder();
        put(text, "format", r.format());
        put(text, "columns", r.columns());
        put(text, "rate", r.hertz());
        put(text, "time_unit", r.timeUnit());
        put(text, "gyro_unit", r.gyroUnit());
        put(text, "accel_unit", r.accelUnit());
        put(text, "mag_unit", r.magUnit());
        put(text, "mag_axes", r.magAxes());
        put(text, "clock_scale", r.clockScale());
        put(text, "sensor", r.sensor());
        put(text, "mount", mounting == null ? null : mounting.letters().orElseThrow());
        put(text, "filter", Words.of(e.filter()));
        put(text, "motion", Words.of(e.motion()));
        put(text, "magnetometer", e.magnetometer());
        put(text, "noiseless", e.noiseless());
        e.cruiseSpeed().ifPresent(speed -> put(text, "cruise_speed", speed));
        e.declination().ifPresent(radians -> put(text, "declination_radians", radians));
        e.latitudeDegrees().ifPresent(degrees -> put(text, "latitude", degrees));
        e.longitudeDegrees().ifPresent(degrees -> put(text, "longitude", degrees));
        put(text, "qnh", Double.isNaN(settings.qnh()) ? null : settings.qnh());
        e.date().ifPresent(date -> put(text, "date", date));
        text.append("boards = ")
                .append(JsonText.of(new TreeSet<>(settings.learned().keySet())))
                .append('\n');
        new TreeMap<>(settings.learned())
                .forEach((key, learned) -> text.append(LearnedFile.values("learned." + key + ".", learned)));
        return text.toString();
    }

    private static void put(StringBuilder text, String key, @Nullable Object value) {
        if (value != null) {
            List<String> parts = value instanceof Unit unit
                    ? List.of(unit.name(), String.valueOf(unit.factor()))
                    : List.of(value.toString());
            text.append(key).append(" = ").append(JsonText.of(parts)).append('\n');
        }
    }

    public static PipelineSettings parse(String text) {
        try {
            return parse(new TomlFile("the recording's settings", text));
        } catch (IllegalArgumentException | IndexOutOfBoundsException | DateTimeParseException e) {
            throw Failure.of(
                    "the recording's settings are damaged, or are a later release's; upgrade Plumbline, or copy it again");
        }
    }

    private static PipelineSettings parse(TomlFile file) {
        ReadingOptions reading = new ReadingOptions(
                get(file, "format", name -> name),
                get(file, "columns", Columns::parse),
                get(file, "rate", Double::valueOf),
                unit(file, "time_unit"),
                unit(file, "gyro_unit"),
                unit(file, "accel_unit"),
                unit(file, "mag_unit"),
                get(file, "mag_axes", AxisMap::parse),
                get(file, "clock_scale", Double::valueOf),
                get(file, "sensor", name -> name));
        EstimatorSettings estimator = EstimatorSettings.defaults()
                .withFilter(Words.parse(Filter.class, file.texts("filter").get(0)))
                .withMotion(Words.parse(Motion.class, file.texts("motion").get(0)))
                .withMagnetometer(file.texts("magnetometer").contains("true"))
                .withNoiseless(file.texts("noiseless").contains("true"));
        for (String speed : file.texts("cruise_speed")) {
            estimator = estimator.withCruiseSpeed(Double.parseDouble(speed));
        }
        for (String radians : file.texts("declination_radians")) {
            estimator = estimator.withDeclinationRadians(Double.parseDouble(radians));
        }
        for (String degrees : file.texts("latitude")) {
            estimator = estimator.withPositionDegrees(
                    Double.parseDouble(degrees),
                    Double.parseDouble(file.texts("longitude").get(0)));
        }
        for (String date : file.texts("date")) {
            estimator = estimator.withDate(LocalDate.parse(date));
        }
        Map<String, Learned> learned = file.texts("boards").stream()
                .collect(Collectors.toMap(key -> key, key -> LearnedFile.of(file, "learned." + key + ".")));
        return new PipelineSettings(
                reading,
                estimator,
                get(file, "mount", Mounting::parse),
                Profile.NONE,
                learned,
                false,
                Set.of(),
                Objects.requireNonNullElse(get(file, "qnh", Double::valueOf), Double.NaN));
    }

    private static <T> @Nullable T get(TomlFile file, String key, Function<String, T> parser) {
        return file.has(key) ? parser.apply(file.texts(key).get(0)) : null;
    }

    private static @Nullable Unit unit(TomlFile file, String key) {
        return get(
                file,
                key,
                name -> new Unit(name, Double.parseDouble(file.texts(key).get(1))));
    }
}
