package dev.plumbline.input.judge;

import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.Channel;
import dev.plumbline.input.Problem;
import dev.plumbline.input.ReadingOptions;
import dev.plumbline.input.ReadingPlan;
import dev.plumbline.support.Statistics;
import dev.plumbline.support.Words;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.DoublePredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The ways to read a clock, scored by the rate that each gives and by whether the gyro then follows gravity. */
final class ClockReadings {
    /** What the samples' times are worth. */
    final ReadingPlan.Clock clock;

    /** Empty where the rows' own times are not used. */
    final Optional<Ruling> ruling;

    private final Excerpt excerpt;
    private final Proposal proposal;
    private final double[] steps;

    /** In the column's own unit: the usual step from row to row, less for times that rows share. */
    private final double step;

    /** The rate at which rows with no times are taken. */
    private final double hertz;

    /** {@code gyroCost} gives the cost of the best reading of the gyro, from each row's time by its number. */
    ClockReadings(
            Excerpt excerpt,
            Proposal proposal,
            ReadingOptions options,
            ToDoubleFunction<IntToDoubleFunction> gyroCost) {
        this.excerpt = excerpt;
        this.proposal = proposal;
        double[] times = excerpt.column(Channel.T).toArray();
        steps = IntStream.range(1, times.length)
                .mapToDouble(i -> times[i] - times[i - 1])
                .toArray();
        double pause = 4 * Statistics.quantile(DoubleStream.of(steps).filter(each -> each > 0), 0.3);
        step = DoubleStream.of(steps)
                .filter(each -> each >= 0 && each < pause)
                .average()
                .orElse(Double.NaN);
        boolean own = times.length > 0 && options.hertz() == null;
        boolean coarse = count(each -> each == 0) > 0.1 * times.length + 2;
        hertz = Objects.requireNonNullElse(options.hertz(), Double.isNaN(proposal.hertz()) ? 100 : proposal.hertz());
        ruling = own
                ? Optional.of(rule(proposal.claim(Channel.T, options.timeUnit(), null), coarse, gyroCost))
                : Optional.empty();
        boolean usable = ruling.map(found -> found.problem().isEmpty())
                .orElse(times.length > 0 || !Double.isNaN(proposal.hertz()));
        clock = !usable ? ReadingPlan.Clock.NONE : coarse ? ReadingPlan.Clock.COARSE : ReadingPlan.Clock.EXACT;
    }

    private long count(DoublePredicate which) {
        return DoubleStream.of(steps).filter(which).count();
    }

    /** Each row's time in seconds, by its number. */
    IntToDoubleFunction times() {
        return ruling.filter(found -> found.problem().isEmpty())
                .map(found -> times(found.unit(), clock == ReadingPlan.Clock.COARSE))
                .orElse(row -> row / hertz);
    }

    private IntToDoubleFunction times(Unit unit, boolean coarse) {
        return row -> unit.factor() * (coarse ? row * step : excerpt.rows().get(row)[Channel.T.ordinal()]);
    }

    private Ruling rule(Claim claim, boolean coarse, ToDoubleFunction<IntToDoubleFunction> gyroCost) {
        if (count(each -> each < 0) > 0.8 * (steps.length + 1)) {
            return Ruling.refused(
                    Unit.SECONDS, Problem.Lack.TIMES, "time runs backwards; sort the rows so that the oldest is first");
        }
        if (Double.isNaN(step)) {
            return Ruling.of(claim.equals(Claim.NONE) ? Unit.SECONDS : claim.unit(), "", true);
        }
        if (claim.equals(Claim.NONE)
                && count(each -> each == 1) > 0.9 * steps.length
                && Math.abs(proposal.hertz() - 1000) > 1) {
            return Ruling.of(Unit.ticks(1 / proposal.hertz()), "(samples, at the stated rate)", true);
        }
        double size = Statistics.median(excerpt.column(Channel.T));
        Predicate<Unit> unix = unit -> size * unit.factor() > 9e8 && size * unit.factor() < 4e9 && rate(unit) > 0.5;
        Predicate<Unit> asStated = unit -> Math.abs(proposal.hertz() / rate(unit) - 1) < 0.2;
        List<Unit> units = claim.among(proposal.ticks().stream().filter(unit -> rate(unit) > 0.45 && rate(unit) < 1e5))
                .toList();
        boolean shown = !claim.equals(Claim.NONE) || units.stream().anyMatch(unix.or(asStated));
        if (!shown && count(each -> each == 1) > 0.98 * steps.length && steps.length > 1) {
            return Ruling.refused(
                    Unit.SECONDS,
                    Problem.Lack.TIMES,
                    "the time column counts 1, 2, 3, like a sample index; add --rate HZ, or --time-unit ms if it is time");
        }
        if (units.isEmpty()) {
            return Ruling.refused(
                    Unit.SECONDS,
                    Problem.Lack.TIMES,
                    "the times are too close together to be seconds, as a spreadsheet's days are; add --rate HZ");
        }
        boolean whole = excerpt.isWhole(Channel.T);
        ToDoubleFunction<Unit> prior = unit -> claim.prior(unit)
                + Ranking.outside(rate(unit), 1.96, 2000, Claim.USUAL - 1)
                + (whole || unit.equals(Unit.SECONDS) ? 0 : 2)
                - (unix.or(asStated).test(unit) ? Claim.STATED : 0);
        // Only a rate at which a board might run is worth trying against the gyro.
        boolean contested = units.stream().filter(unit -> rate(unit) < 2e4).count() > 1;
        Ranking<Unit> ranking = Ranking.of(
                units.stream(),
                unit -> prior.applyAsDouble(unit) + (contested ? gyroCost.applyAsDouble(times(unit, coarse)) : 0));
        Unit best = ranking.best();
        boolean clear = !contested || ranking.lead() >= Ranking.CLEAR;
        String remark = !claim.equals(Claim.NONE)
                ? claim.remark(best, "gravity's turning")
                : unix.test(best)
                        ? "as Unix time"
                        : asStated.test(best)
                                ? "(by the stated rate)"
                                : best.equals(Unit.SECONDS)
                                        ? ""
                                        : Words.format(
                                                "(%.4g Hz%s)", rate(best), clear ? "" : "; if not, add --time-unit");
        return Ruling.of(best, remark, shown || !contested || ranking.lead() >= Ranking.SURE);
    }

    private double rate(Unit unit) {
        return 1 / (step * unit.factor());
    }
}
