package dev.plumbline.input.judge;

import dev.plumbline.imu.units.AxisMap;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.Channel;
import dev.plumbline.input.Problem;
import dev.plumbline.input.ReadingOptions;
import dev.plumbline.input.ReadingPlan;
import dev.plumbline.input.Scales;
import dev.plumbline.support.Statistics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Chooses how some rows are to be read. Names, headers and habits only propose readings; each quantity's are ranked by
 * their priors and the physics together. A clear winner is used and said, and a doubt is a problem that names the flags.
 */
public final class Judge {
    private final Proposal proposal;
    private final ReadingOptions options;
    private final Map<Channel, Unit> units = new EnumMap<>(Channel.class);
    private final List<String> findings = new ArrayList<>();
    private final List<Problem> problems = new ArrayList<>();
    private boolean sure = true;

    private Judge(Proposal proposal, ReadingOptions options) {
        this.proposal = proposal;
        this.options = options;
        units.putAll(proposal.stated());
    }

    public static Judgement of(Excerpt excerpt, Proposal proposal, ReadingOptions options) {
        return new Judge(proposal, options).judge(excerpt);
    }

    /** The log odds against these rows' being a gyro's and an accelerometer's, at the best; negative where turning shows it. */
    public static double costAsImu(Excerpt excerpt, Proposal proposal, ReadingOptions options) {
        ClockReadings clock = new ClockReadings(excerpt, proposal, options, times -> 0);
        Turning turning = new Turning(excerpt, clock.times());
        double fitted = turning.turnCount() == 0 ? 0 : turning.support(turning.fittedScale(), AxisMap.SAME);
        // Under 9 Hz so much of a hand's motion is missed that even the true gyro fails to follow it.
        boolean fails = fitted == 0
                && turning.turnCount() >= 3
                && Statistics.median(IntStream.range(1, excerpt.rows().size())
                                .mapToDouble(i -> clock.times().applyAsDouble(i)
                                        - clock.times().applyAsDouble(i - 1)))
                        < 0.11;
        return fitted > 0
                ? -fitted
                : fails ? Ranking.SURE : Math.max(0, new GyroReadings(excerpt, turning, Claim.NONE, false).cost());
    }

    private Judgement judge(Excerpt written) {
        Claim forces =
                proposal.claim(Channel.AX, options.accelUnit(), proposal.ownForm() ? Unit.METRES_PER_SECOND2 : null);
        boolean unsigned = isUnsigned(written);
        Excerpt excerpt = unsigned ? written.changed(Judgement::sign) : written;
        Optional<Ruling> accel = Optional.of(forces)
                .filter(claim -> proposal.has(Channel.AX))
                .map(claim -> AccelReadings.ruling(excerpt, claim));
        // Who writes g under the project's names has not kept to its other units either.
        boolean ownUnits = proposal.ownForm()
                && accel.stream().allMatch(ruling -> ruling.unit().equals(Unit.METRES_PER_SECOND2));
        Claim rates = proposal.claim(Channel.GX, options.gyroUnit(), ownUnits ? Unit.RADIANS_PER_SECOND : null);
        ClockReadings clock = new ClockReadings(
                excerpt,
                proposal,
                options,
                times -> new GyroReadings(excerpt, new Turning(excerpt, times), rates, true).cost());
        clock.ruling.ifPresent(ruling -> take("time", Channel.T, ruling));
        accel.ifPresent(ruling -> take("accelerometer", Channel.AX, ruling));
        List<Retrial.Rival> rivals = List.of();
        if (proposal.has(Channel.GX)) {
            boolean timed = clock.clock != ReadingPlan.Clock.NONE || options.hertz() != null;
            GyroReadings gyro = new GyroReadings(excerpt, new Turning(excerpt, clock.times()), rates, timed);
            take("gyro", Channel.GX, gyro.ruling(proposal.columns()));
            rivals = gyro.rivals();
        }
        AxisMap magAxes = Objects.requireNonNullElse(options.magAxes(), proposal.magAxes());
        AxisMap turn = proposal.has(Channel.MX) ? compass(excerpt, ownUnits, magAxes) : AxisMap.SAME;
        new AidReadings(excerpt, proposal, clock.times())
                .rulings.forEach((channel, ruling) -> take(channel.word(), channel, ruling));
        if (unsigned
                && written.rows().stream()
                        .anyMatch(row -> Arrays.stream(row, Channel.GX.ordinal(), Channel.MX.ordinal())
                                .anyMatch(value -> value >= 0x8000))) {
            findings.add("counts printed unsigned, and read as int16");
        }
        // A broken board explains all else that is wrong.
        AccelReadings.silence(excerpt)
                .or(() -> forces.isGiven()
                        ? Optional.empty()
                        : AccelReadings.offset(excerpt, cured -> {
                            Turning turning = new Turning(cured, clock.times());
                            return turning.turnCount() > 0
                                    && turning.support(turning.fittedScale(), AxisMap.SAME) > Ranking.SURE;
                        }))
                .ifPresent(problem -> {
                    problems.clear();
                    problems.add(problem);
                });
        return new Judgement(
                Map.copyOf(units),
                magAxes,
                turn,
                unsigned,
                clock.clock,
                List.copyOf(findings),
                List.copyOf(problems),
                sure,
                rivals);
    }

    /** A sketch that keeps a chip's 16 bits in a wider integer prints -1 as 65535. */
    private static boolean isUnsigned(Excerpt excerpt) {
        return Stream.concat(Channel.GYRO.stream(), Channel.ACCEL.stream())
                        .flatMapToDouble(excerpt::column)
                        .allMatch(value -> value >= 0 && value <= 0xFFFF && value == Math.rint(value))
                && AccelReadings.showGravity(excerpt.changed(Judgement::sign).vectors(Channel.AX), null);
    }

    private AxisMap compass(Excerpt excerpt, boolean ownUnits, AxisMap axes) {
        Claim claim = proposal.claim(Channel.MX, options.magUnit(), ownUnits ? Unit.MICROTESLA : null);
        double size = Excerpt.size(excerpt.vectors(Channel.MX).stream()
                .filter(field -> field.norm() > 0)
                .toList());
        boolean counts = excerpt.isWhole(Channel.MX)
                && (units.getOrDefault(Channel.AX, Unit.G).isCounts() || size > 150);
        Unit unit = Double.isNaN(size) && claim.equals(Claim.NONE)
                ? Unit.MICROTESLA
                : CompassReadings.unit(size, claim, counts);
        take(
                "magnetometer",
                Channel.MX,
                Ruling.of(
                        unit,
                        unit.equals(Unit.MICROTESLA) && !claim.isStated() ? "" : claim.remark(unit, "the field's size"),
                        true));
        if (!axes.equals(AxisMap.SAME)) {
            findings.add("magnetometer axes " + axes);
        }
        return options.magAxes() != null
                ? AxisMap.SAME
                : CompassReadings.axes(excerpt, axes).after(axes.inverse());
    }

    private void take(String what, Channel first, Ruling ruling) {
        units.put(first, ruling.unit());
        sure &= ruling.sure();
        ruling.problem().ifPresent(problems::add);
        findings.add(
                ruling.unit().equals(Scales.UNKNOWN)
                        ? what + " not used, as its unit is not known "
                                + (first == Channel.MX
                                        ? "(add --mag-unit counts:N)"
                                        : "(put it in brackets after the column's name)")
                        : (what + " in " + ruling.unit() + " " + ruling.remark()).strip());
    }
}
