package dev.plumbline.cli;

import dev.plumbline.calibration.CalibrationStep;
import dev.plumbline.daemon.HttpSettings;
import dev.plumbline.estimation.Filter;
import dev.plumbline.estimation.Motion;
import dev.plumbline.geometry.EulerOrder;
import dev.plumbline.geometry.Frame;
import dev.plumbline.imu.Mounting;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.output.TargetSettings;
import dev.plumbline.simulation.Scenario;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Numbers;
import dev.plumbline.support.Words;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** Converters from a flag's text to its value. Each refusal says what is allowed. */
final class Parse {
    private Parse() {}

    /** Registers a converter for each of the product's own types that a flag takes. */
    static CommandLine register(CommandLine line) {
        register(line, Mounting.class, Mounting::parse);
        register(line, EulerOrder.class, EulerOrder::parse);
        register(line, TargetSettings.class, TargetSettings::parse);
        register(line, HttpSettings.class, HttpSettings::parse);
        register(line, Chip.class, Chip::named);
        register(line, Frame.class, word -> Words.parse(Frame.class, word));
        register(line, Filter.class, word -> Words.parse(Filter.class, word));
        register(line, Motion.class, word -> Words.parse(Motion.class, word));
        register(line, CalibrationStep.class, word -> Words.parse(CalibrationStep.class, word));
        register(line, Scenario.class, word -> Words.parse(Scenario.class, word));
        return line;
    }

    private static <T> void register(CommandLine line, Class<T> type, Function<String, T> parser) {
        line.registerConverter(type, text -> {
            try {
                return parser.apply(text);
            } catch (IllegalArgumentException e) {
                throw new CommandLine.TypeConversionException(e.getMessage());
            }
        });
    }

    /** Parses a flag that was kept as text, or gives null if it was not given. */
    static <T> @Nullable T flag(String name, @Nullable String text, Function<String, T> parser) {
        try {
            return text == null ? null : parser.apply(text);
        } catch (IllegalArgumentException e) {
            throw Failure.wrongCall(name + ": " + e.getMessage());
        }
    }

    /** The one rate that was given, or else all that are worth trying. */
    static List<Integer> bauds(String name, @Nullable String text, List<Integer> usual) {
        return text == null ? usual : List.of((int) number(name, text, 300, 12_000_000, 0));
    }

    /** A number within its limits, or the fallback if the flag was not given. */
    static double number(String name, @Nullable String text, double least, double most, double fallback) {
        return Objects.requireNonNullElse(
                flag(name, text, given -> Numbers.within("it", given, least, most)), fallback);
    }
}
