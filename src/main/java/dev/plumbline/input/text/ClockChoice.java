package dev.plumbline.input.text;

import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.Channel;
import dev.plumbline.input.judge.Proposal;
import dev.plumbline.support.Statistics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The field that gives the time. Of several it is the finest, then the sensor's own, by its name or because it is no calendar's, then
 * the steadiest.
 *
 * @param fractionPlace the field with the part of a second, where that stands apart; otherwise negative
 * @param fractionFactor seconds for each of that field's units
 */
record ClockChoice(int place, @Nullable Unit unit, int fractionPlace, double fractionFactor) {
    /** Whose clock a name suggests, from the worst to the best. */
    private enum Keeper {
        HOST,
        UNKNOWN,
        SENSOR
    }

    private record Candidate(ClockChoice choice, Keeper keeper, boolean exact, boolean dated, List<Double> steps) {
        long rises() {
            return steps.stream().filter(step -> step > 0).count();
        }

        boolean isCounter() {
            return choice.unit == null
                    && steps.stream().filter(step -> step == 1).count() > 0.9 * steps.size();
        }

        /** Whether it behaves as a clock, which a name that is only partly understood must do. */
        boolean runs() {
            return rises() > 0.05 * steps.size()
                    && steps.stream().filter(step -> step < 0).count() <= 0.1 * rises()
                    && !isCounter();
        }

        double jitter() {
            double usual =
                    Statistics.median(steps.stream().mapToDouble(step -> step).filter(step -> step > 0));
            return Statistics.quantile(steps.stream().mapToDouble(step -> Math.abs(step / usual - 1)), 0.8);
        }
    }

    private static final Pattern HOST = Pattern.compile(
            "(?i)rec(ei)?v|recei|arriv|host|logg|log time|bag|system|wall|server|local|phone|(?<![a-z])(pc|rx)");
    private static final Pattern SENSOR = Pattern.compile(
            "(?i)header|(?<!time)(?<!time[ _])stamp|chip|device|sensor|sample|imu|gyro|board|mcu|millis(?!e)|micros(?!e)");
    private static final Pattern SECONDS = Pattern.compile("(?i)(.*[^a-z])?(secs?|seconds)");
    private static final Pattern FRACTION = Pattern.compile("(?i)(?:.*[^a-z])?(n|nano|u|micro)(s|secs?|seconds)");
    private static final Pattern COUNTER =
            Pattern.compile("(?i)(packet|sample|frame)?[ _]?(counter|count|index|number|no)|seq|sample|packet");

    /** With a stated {@code hertz}, a count of the samples will do for a clock. */
    static Optional<ClockChoice> of(List<Field> fields, double hertz) {
        List<Candidate> all = candidates(fields);
        long finest = all.stream()
                .filter(each -> !each.isCounter())
                .mapToLong(Candidate::rises)
                .max()
                .orElse(0);
        List<Candidate> fine =
                all.stream().filter(each -> each.rises() >= 0.9 * finest).toList();
        double steadiest = fine.stream()
                .filter(each -> !each.isCounter())
                .mapToDouble(Candidate::jitter)
                .min()
                .orElse(0);
        return fine.stream()
                .max(Comparator.comparing((Candidate each) -> !each.isCounter())
                        .thenComparing(Candidate::keeper)
                        .thenComparing(each -> !each.dated)
                        .thenComparing(each -> each.jitter() <= 2 * steadiest + 0.01)
                        .thenComparing(Candidate::exact)
                        .thenComparingLong(Candidate::rises)
                        .thenComparing(each -> each.choice.unit != null))
                .map(Candidate::choice)
                .or(() -> Double.isNaN(hertz) ? Optional.empty() : counter(fields));
    }

    private static List<Candidate> candidates(List<Field> fields) {
        List<Candidate> all = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            Matcher fraction =
                    FRACTION.matcher(i + 1 < fields.size() ? fields.get(i + 1).name() : "");
            if (SECONDS.matcher(field.name()).matches() && fraction.matches()) {
                Field part = fields.get(++i);
                double factor = (fraction.group(1).charAt(0) | 0x20) == 'n' ? 1e-9 : 1e-6;
                double[] times = IntStream.range(0, field.values().size())
                        .mapToDouble(row -> field.value(row) + factor * part.value(row))
                        .toArray();
                all.add(new Candidate(
                        new ClockChoice(i - 1, Unit.SECONDS, i, factor), Keeper.SENSOR, true, false, steps(times)));
            } else if (field.meaning().channel() == Channel.T
                    && field.values().stream().anyMatch(Double::isFinite)) {
                Keeper keeper = HOST.matcher(field.name()).find()
                        ? Keeper.HOST
                        : SENSOR.matcher(field.name()).find() ? Keeper.SENSOR : Keeper.UNKNOWN;
                all.add(new Candidate(
                        new ClockChoice(i, field.meaning().unit(), -1, 0),
                        keeper,
                        field.meaning().exact(),
                        isDated(field),
                        steps(field)));
            }
        }
        // A stamp that was never filled in is no clock.
        return all.stream()
                .filter(each ->
                        (each.exact && (each.steps.stream().anyMatch(step -> step != 0) || each.steps.size() < 100))
                                || each.runs())
                .toList();
    }

    /** Whether it is Unix time, in any unit. A sensor seldom knows the date, and a host always does. */
    private static boolean isDated(Field field) {
        double size = Statistics.median(field.values().stream().mapToDouble(value -> value));
        return Proposal.ANY_TICKS.stream()
                .anyMatch(unit -> size * unit.factor() > 1.2e9 && size * unit.factor() < 2.5e9);
    }

    private static Optional<ClockChoice> counter(List<Field> fields) {
        return IntStream.range(0, fields.size())
                .filter(i -> COUNTER.matcher(fields.get(i).name()).matches())
                .mapToObj(i -> new Candidate(
                        new ClockChoice(i, null, -1, 0), Keeper.SENSOR, true, false, steps(fields.get(i))))
                .filter(Candidate::isCounter)
                .map(Candidate::choice)
                .findFirst();
    }

    private static List<Double> steps(Field field) {
        return steps(field.values().stream().mapToDouble(value -> value).toArray());
    }

    private static List<Double> steps(double[] values) {
        double[] times = Arrays.stream(values).filter(Double::isFinite).toArray();
        return IntStream.range(1, times.length)
                .mapToObj(i -> times[i] - times[i - 1])
                .toList();
    }
}
