package dev.plumbline.input.text;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.units.AxisMap;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.Channel;
import dev.plumbline.input.Evidence;
import dev.plumbline.input.Problem;
import dev.plumbline.input.Problem.Lack;
import dev.plumbline.input.ReadingOptions;
import dev.plumbline.input.ReadingPlan;
import dev.plumbline.input.Scales;
import dev.plumbline.support.Statistics;
import dev.plumbline.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Settles the unit of each quantity: by flag, else as stated, else from evidence. What stays unsure is a problem. */
final class ScaleFinder {
    private static final List<Unit> TIME_UNITS =
            List.of(Unit.SECONDS, Unit.MILLISECONDS, Unit.MICROSECONDS, Unit.NANOSECONDS);

    /** Rates from 2 Hz to 2 kHz: a range in which only one unit can fit. */
    private static final double LONGEST_STEP = 0.51;
    /** In seconds: 100 kHz. */
    private static final double SHORTEST_STEP = 1e-5;

    /** Steps in this range could also be those of a board over 2 kHz or under 2 Hz, in the next unit. */
    private static final double LEAST_AMBIGUOUS_STEP = 100;

    private static final double MOST_AMBIGUOUS_STEP = 2100;

    /** These chips' noise is 0.03 to 0.4 deg/s, which in rad/s is under the first figure. */
    private static final double MOST_NOISE_IN_RADIANS = 0.012;

    private static final double LEAST_NOISE_IN_DEGREES = 0.025;
    private static final double MOST_BIAS_IN_RADIANS = 0.65;

    /** Over 2 deg/s from one sample to the next, on a board whose accelerometer is quiet. */
    private static final double UNHEARD_OF_NOISE_IN_RADIANS = 0.04;

    /** In radians, within half a second. An aircraft rolls into a turn with its force steady too, but more slowly. */
    private static final double PHANTOM_TILT = 0.7;

    final List<String> findings = new ArrayList<>();
    final List<Problem> problems = new ArrayList<>();
    ReadingPlan.Clock clock = ReadingPlan.Clock.NONE;

    /** Whether more rows might settle a problem, or improve on a weak finding. */
    boolean wantsMore;

    private final Layout layout;
    private final ReadingOptions options;
    private final List<double[]> rows;

    ScaleFinder(Layout layout, ReadingOptions options, List<double[]> rows) {
        this.layout = layout;
        this.options = options;
        this.rows = rows;
    }

    /** @param monitored whether the times are those of a serial monitor */
    Scales find(boolean monitored) {
        boolean clockText = monitored || layout.timing().clockText();
        Unit time = clockText ? found("time", Unit.SECONDS, "as clock text") : time();
        if (Double.isFinite(Statistics.median(column(Channel.T)))) {
            long repeats = steps().filter(step -> step == 0).count();
            clock = repeats > 0.1 * rows.size() + 2
                    ? ReadingPlan.Clock.COARSE
                    : clock == ReadingPlan.Clock.NONE && !clockText ? clock : ReadingPlan.Clock.EXACT;
        }
        if (steps().filter(step -> step < 0).count() > 0.8 * rows.size()) {
            lack(Lack.TIMES, "time runs backwards; sort the rows so that the oldest is first");
        }
        Unit accel = has(Channel.AX) ? accel() : Unit.METRES_PER_SECOND2;
        Unit gyro = has(Channel.GX) ? gyro(time, accel) : Unit.RADIANS_PER_SECOND;
        Unit mag = has(Channel.MX) ? mag(accel) : Unit.MICROTESLA;
        checkSensors();
        if (!has(Channel.GX) || !has(Channel.AX)) {
            problems.add(
                    0,
                    new Problem(
                            Set.of(has(Channel.AX) ? Lack.GYRO : Lack.ACCEL),
                            "there is no " + (has(Channel.AX) ? "gyro" : "accelerometer")
                                    + ", and attitude needs both; "
                                    + "if it is there under another name, give --columns; if it is in another file, name both files"));
            wantsMore = false;
        }
        AxisMap axes = Objects.requireNonNullElse(
                options.magAxes(),
                layout.maker()
                        .habit(Maker.CompassAxes.class)
                        .map(Maker.CompassAxes::axes)
                        .orElse(AxisMap.SAME));
        if (has(Channel.MX) && !axes.equals(AxisMap.SAME)) {
            findings.add("magnetometer axes " + axes);
        }
        return new Scales(time, gyro, accel, mag, axes);
    }

    /** A bus with no chip on it reads as all ones, and a chip that is asleep as zeros. No unit will cure either. */
    private void checkSensors() {
        for (int answer : new int[] {-1, 0}) {
            Vector3 dead = new Vector3(answer, answer, answer);
            if (has(Channel.AX)
                    && Stream.concat(vectors(Channel.AX), vectors(Channel.GX))
                            .allMatch(v -> v.minus(dead).norm() == 0)
                    && vectors(Channel.AX).findAny().isPresent()) {
                problems.clear();
                lack(
                        Lack.ACCEL_UNIT,
                        "every reading is " + answer + ", so the chip "
                                + (answer < 0
                                        ? "did not answer; check its wiring"
                                        : "was asleep or did not answer; check that the sketch wakes it, its wiring")
                                + ", and its I2C address (0x68, or 0x69 with AD0 high)");
            }
        }
        Devices.unnamed(rows)
                .ifPresent(
                        count -> lack(
                                Lack.COLUMNS,
                                "the rows come from " + count
                                        + " sensors by turns; log each to a file of its own, or name it in a column headed 'sensor'"));
    }

    private Unit time() {
        double hertz = layout.timing().hertz();
        if (!has(Channel.T) && options.hertz() == null && !Double.isNaN(hertz)) {
            clock = ReadingPlan.Clock.EXACT;
            findings.add(Words.format("%.4g Hz, as the file states", hertz));
        }
        double step = Statistics.quantile(steps().filter(each -> each > 0), 0.3);
        if (!has(Channel.T) || options.hertz() != null) {
            return Unit.SECONDS;
        }
        clock = ReadingPlan.Clock.EXACT;
        Unit stated = stated(options.timeUnit(), Channel.T);
        stated = stated != null ? stated : layout.maker().usual(Channel.T);
        if (stated != null || Double.isNaN(step)) {
            return found("time", Objects.requireNonNullElse(stated, Unit.SECONDS), "");
        }
        double size = Statistics.median(column(Channel.T));
        double meanStep = step
                * steps().filter(each -> each > 0).count()
                / Math.max(1, steps().filter(each -> each >= 0).count());
        for (Unit unit : TIME_UNITS) {
            boolean unix = size * unit.factor() > 9e8 && size * unit.factor() < 4e9 && meanStep * unit.factor() < 2;
            if (unix) {
                return found("time", unit, "as Unix time");
            }
        }
        long byOne = steps().filter(each -> each == 1).count();
        if (!Double.isNaN(hertz) && byOne > 0.9 * (rows.size() - 1) && Math.abs(hertz - 1000) > 1) {
            findings.add(Words.format("samples counted at %.4g Hz, as the file states", hertz));
            return Preamble.counts(Channel.T, 1 / hertz);
        }
        List<Unit> ticks =
                layout.maker().habit(Maker.Ticks.class).map(Maker.Ticks::units).orElse(TIME_UNITS);
        for (Unit unit : ticks) {
            if (Math.abs(meanStep * unit.factor() * hertz - 1) < 0.2) {
                return found("time", unit, "(by the stated rate)");
            }
        }
        if (byOne > 0.98 * (rows.size() - 1) && rows.size() > 2) {
            clock = ReadingPlan.Clock.NONE;
            lack(
                    Lack.TIMES,
                    "the time column counts 1, 2, 3, like a sample index; add --rate HZ, or --time-unit ms if it is time");
            return Unit.SECONDS;
        }
        boolean whole = column(Channel.T).allMatch(t -> t == Math.rint(t));
        if (meanStep < SHORTEST_STEP) {
            lack(
                    Lack.TIMES,
                    "the times are too close together to be seconds, as a spreadsheet's days are; add --rate HZ");
        }
        Unit unit = ticks.stream()
                .filter(each -> meanStep * each.factor() <= (each.equals(Unit.SECONDS) && !whole ? 1.01 : LONGEST_STEP))
                .findFirst()
                .orElse(Unit.NANOSECONDS);
        boolean ambiguous =
                ticks.equals(TIME_UNITS) && meanStep >= LEAST_AMBIGUOUS_STEP && meanStep <= MOST_AMBIGUOUS_STEP;
        if (ambiguous
                && unit.equals(Unit.MILLISECONDS)
                && has(Channel.GX)
                && has(Channel.AX)
                && new GyroUnits(new Evidence(points(Unit.MICROSECONDS)))
                        .shown(isWhole(Channel.GX))
                        .isPresent()) {
            unit = Unit.MICROSECONDS;
        }
        // So few rows at so high a rate may not have reached the turning that would show it.
        wantsMore |= ambiguous && unit.equals(Unit.MILLISECONDS);
        String rate = Words.format("%.4g Hz", 1 / (meanStep * unit.factor()));
        return found(
                "time",
                unit,
                unit.equals(Unit.SECONDS) ? "" : "(" + rate + (ambiguous ? "; if not, add --time-unit)" : ")"));
    }

    private Unit accel() {
        double size = Statistics.median(vectors(Channel.AX).mapToDouble(Vector3::norm));
        Unit stated = statedOrUsual(options.accelUnit(), Channel.AX);
        Optional<Unit> shown = Evidence.accelUnit(size);
        double g = size
                * Objects.requireNonNullElse(stated, Unit.METRES_PER_SECOND2).factor()
                / ImuSample.GRAVITY;
        if (options.accelUnit() != null) {
            return found("accelerometer", options.accelUnit(), "");
        }
        // Sketches that print counts are often changed to another range; else a header outranks a shaken sensor.
        if (shown.isPresent()
                && (stated == null || (stated.isCounts() && !layout.units().containsKey(Channel.AX)))) {
            return found(
                    "accelerometer",
                    shown.get(),
                    shown.get().equals(Unit.METRES_PER_SECOND2) || shown.get().equals(stated)
                            ? ""
                            : "(by gravity's size)");
        }
        boolean fallsShort = g < 0.4;
        if ((stated != null || layout.ownForm()) && !fallsShort && g < 4) {
            return found("accelerometer", Objects.requireNonNullElse(stated, Unit.METRES_PER_SECOND2), "");
        }
        wantsMore = true;
        String reads =
                Words.format("the accelerometer's median size is %.4g", size) + (stated == null ? "" : " " + stated);
        if (shown.isPresent() && !(fallsShort && spread(Channel.AX) > 0.25)) {
            lack(
                    Lack.ACCEL_UNIT,
                    reads + ", which is gravity only in " + shown.get() + "; if so, add --accel-unit " + shown.get());
        } else if (fallsShort) {
            lack(Lack.GRAVITY, reads + ", so gravity has been removed; record the total acceleration, with gravity");
        } else {
            lack(
                    Lack.ACCEL_UNIT,
                    reads
                            + ", which is gravity in no usual unit; add --accel-unit, such as counts:16384 for an MPU-6050 at 2 g");
        }
        return stated != null ? stated : isWhole(Channel.AX) ? Unit.G.counts(16_384) : Unit.METRES_PER_SECOND2;
    }

    private Unit gyro(Unit time, Unit accel) {
        Unit stated = stated(options.gyroUnit(), Channel.GX);
        if (options.gyroUnit() != null) {
            return found("gyro", options.gyroUnit(), "");
        }
        Evidence evidence = new Evidence(points(time));
        GyroUnits units = new GyroUnits(evidence);
        boolean timed = clock != ReadingPlan.Clock.NONE || options.hertz() != null;
        double noise = evidence.stillNoise();
        double most = Statistics.quantile(vectors(Channel.GX).mapToDouble(Vector3::norm), 0.9);
        boolean absurdInRadians =
                (evidence.bias().norm() > MOST_BIAS_IN_RADIANS && noise > LEAST_NOISE_IN_DEGREES) || most > 60;
        Unit usual = layout.maker().usual(Channel.GX);
        // A sketch that prints counts is often changed to print degrees.
        Unit given = stated != null || (usual != null && usual.isCounts() && !isWhole(Channel.GX)) ? stated : usual;
        if (given != null) {
            boolean notRadians = absurdInRadians
                    || (noise > UNHEARD_OF_NOISE_IN_RADIANS && noise < 1)
                    || (timed && evidence.turnCount() == 0 && evidence.phantomTilts(1, PHANTOM_TILT) >= 2);
            // Until the board turns, noise that is odd for the unit is worth reading on for.
            wantsMore |= !(timed && evidence.showsTurns())
                    && (given.isCounts()
                            ? stated == null
                            : given.equals(Unit.DEGREES_PER_SECOND) && noise > 0 && noise < MOST_NOISE_IN_RADIANS);
            return checked(given, stated == null, timed ? units : new GyroUnits(new Evidence(List.of())), notRadians);
        }
        boolean ownUnits = layout.ownForm() && accel.equals(Unit.METRES_PER_SECOND2);
        boolean counts = isWhole(Channel.GX) && vectors(Channel.GX).anyMatch(v -> v.norm() > (ownUnits ? 60 : 0));
        // Without a rate, 100 Hz is near enough to tell degrees from radians, but not one range from another.
        Optional<Unit> shown = timed || !counts ? units.shown(counts) : Optional.empty();
        if (shown.isPresent()) {
            String rival = units.rival(shown.get())
                    .map(unit -> "; for an ST chip, which fits better, add --gyro-unit " + unit)
                    .orElse("");
            return found("gyro", shown.get(), "(by gravity's turning" + rival + ")");
        }
        if (!counts && (absurdInRadians || (noise > LEAST_NOISE_IN_DEGREES * (ownUnits ? 2 : 1) && noise < 1))) {
            wantsMore |= !absurdInRadians;
            return found("gyro", Unit.DEGREES_PER_SECOND, "(by its size and noise)");
        }
        if (!counts && (ownUnits || (noise > 0 && noise < MOST_NOISE_IN_RADIANS))) {
            wantsMore |= !ownUnits || noise > LEAST_NOISE_IN_DEGREES;
            return found("gyro", Unit.RADIANS_PER_SECOND, ownUnits ? "(assumed)" : "(by its noise)");
        }
        wantsMore = true;
        lack(
                Lack.GYRO_UNIT,
                "nothing shows the gyro's unit; add --gyro-unit "
                        + (counts ? "counts:N (131 for an MPU-6050 at 250 deg/s)" : "deg/s or --gyro-unit rad/s"));
        return (counts ? GyroUnits.COUNTS : GyroUnits.REAL).get(0);
    }

    /**
     * A maker's usual unit is often changed, so there the evidence wins. A stated one that it contradicts needs the user.
     *
     * @param notRadians whether the readings of a board that hardly moves are far too large for rad/s
     */
    private Unit checked(Unit given, boolean assumed, GyroUnits units, boolean notRadians) {
        Optional<Unit> turning = units.contradicting(given);
        boolean degrees = notRadians && given.equals(Unit.RADIANS_PER_SECOND) && !units.confirms(given);
        if (assumed && (turning.isPresent() || degrees)) {
            return found(
                    "gyro",
                    turning.orElse(Unit.DEGREES_PER_SECOND),
                    turning.isPresent() ? "(by gravity's turning)" : "(by its size and noise)");
        }
        String said = "the gyro is " + (assumed ? "taken" : "said") + " to be in " + given + ", but ";
        if (turning.isPresent()) {
            lack(
                    Lack.GYRO_UNIT,
                    said + "follows gravity's turning only in " + turning.get() + "; add --gyro-unit " + turning.get()
                            + ", or check the times");
        } else if (degrees) {
            lack(
                    Lack.GYRO_UNIT,
                    said + "then it would be turning fast while gravity stands still; add --gyro-unit deg/s, "
                            + "or --gyro-unit rad/s if that is right");
        } else if (!assumed) {
            units.shortfall(given)
                    .ifPresent(times -> lack(
                            Lack.GYRO_UNIT,
                            said
                                    + Words.format(
                                            "reads %.3g times too %s for gravity's turning",
                                            Math.max(times, 1 / times), times > 1 ? "little" : "much")
                                    + ", as when a script divides by another range's scale; add --gyro-unit "
                                    + Preamble.counts(Channel.GX, given.factor() * times) + ", or check the rate"));
        }
        return found("gyro", given, assumed && given.isCounts() ? "(assumed)" : "");
    }

    private Unit mag(Unit accel) {
        Unit stated = statedOrUsual(options.magUnit(), Channel.MX);
        double size = Statistics.median(vectors(Channel.MX).mapToDouble(Vector3::norm));
        boolean counts = isWhole(Channel.MX) && (accel.isCounts() || size > 150);
        if (stated != null
                || Double.isNaN(size)
                || (!counts
                        && ((size > 12 && size < 150)
                                || (layout.ownForm() && accel.equals(Unit.METRES_PER_SECOND2) && size > 1.5)))) {
            return found("magnetometer", Objects.requireNonNullElse(stated, Unit.MICROTESLA), "");
        }
        if (size > 0.15 && size < 1.5) {
            return found("magnetometer", Unit.GAUSS, "(by the field's size)");
        }
        findings.add("magnetometer not used, as its unit is not known (add --mag-unit counts:N)");
        return Scales.UNKNOWN_MAG;
    }

    private @Nullable Unit stated(@Nullable Unit flag, Channel first) {
        return flag != null ? flag : layout.units().get(first);
    }

    private @Nullable Unit statedOrUsual(@Nullable Unit flag, Channel first) {
        Unit stated = stated(flag, first);
        return stated != null ? stated : layout.maker().usual(first);
    }

    private void lack(Lack lack, String words) {
        problems.add(new Problem(Set.of(lack), words));
    }

    private Unit found(String what, Unit unit, String how) {
        findings.add((what + " in " + unit + " " + how).strip());
        return unit;
    }

    private boolean has(Channel channel) {
        return layout.channels().contains(channel);
    }

    private DoubleStream column(Channel channel) {
        return rows.stream().mapToDouble(row -> row[channel.ordinal()]).filter(Double::isFinite);
    }

    private DoubleStream steps() {
        double[] times = column(Channel.T).toArray();
        return IntStream.range(1, times.length).mapToDouble(i -> times[i] - times[i - 1]);
    }

    private Stream<Vector3> vectors(Channel first) {
        return rows.stream().map(row -> vector(row, first)).filter(v -> Double.isFinite(v.norm()));
    }

    private double spread(Channel first) {
        double size = Statistics.median(vectors(first).mapToDouble(Vector3::norm));
        return Statistics.median(vectors(first).mapToDouble(v -> Math.abs(v.norm() / size - 1)));
    }

    private boolean isWhole(Channel first) {
        return vectors(first)
                .allMatch(v -> v.x() == Math.rint(v.x()) && v.y() == Math.rint(v.y()) && v.z() == Math.rint(v.z()));
    }

    private List<Evidence.Point> points(Unit time) {
        boolean timed = clock != ReadingPlan.Clock.NONE
                && options.hertz() == null
                && column(Channel.T).findAny().isPresent();
        double hertz =
                Double.isNaN(layout.timing().hertz()) ? 100 : layout.timing().hertz();
        boolean exact = timed && clock == ReadingPlan.Clock.EXACT;
        double pause = 4 * Statistics.median(steps().filter(each -> each > 0));
        double step = timed
                ? steps().filter(each -> each > 0 && each < pause).sum() * time.factor() / rows.size()
                : 1 / Objects.requireNonNullElse(options.hertz(), hertz);
        return IntStream.range(0, rows.size())
                .mapToObj(i -> new Evidence.Point(
                        exact ? rows.get(i)[0] * time.factor() : i * step,
                        vector(rows.get(i), Channel.GX),
                        vector(rows.get(i), Channel.AX)))
                .filter(point ->
                        Double.isFinite(point.gyro().norm() + point.accel().norm()))
                .toList();
    }

    private static Vector3 vector(double[] row, Channel first) {
        return new Vector3(row[first.ordinal()], row[first.ordinal() + 1], row[first.ordinal() + 2]);
    }
}
