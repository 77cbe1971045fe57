package dev.plumbline.input.judge;

import dev.plumbline.imu.units.StandardAtmosphere;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.Channel;
import dev.plumbline.input.Scales;
import dev.plumbline.support.Statistics;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/** The ways to read position, speed, altitude and pressure. One that the rows cannot settle is {@link Scales#UNKNOWN}, and left out. */
final class AidReadings {
    private static final Unit DEGREES = new Unit("deg", 1);
    private static final Unit METRES = new Unit("m", 1);
    private static final Unit PASCALS = new Unit("Pa", 1);

    /** A receiver's own fixed-point units, which loggers pass on together. */
    private static final Unit RAW_DEGREES = new Unit("1e-7 deg", 1e-7);

    private static final Unit MILLIMETRES = new Unit("mm", 1e-3);
    private static final Unit MILLIMETRES_A_SECOND = new Unit("mm/s", 1e-3);
    private static final double METRES_A_DEGREE = 111_200;

    /** Only those that are not in the project's own units, or that more rows might change. */
    final Map<Channel, Ruling> rulings = new EnumMap<>(Channel.class);

    private final Excerpt excerpt;
    private final Proposal proposal;

    AidReadings(Excerpt excerpt, Proposal proposal, IntToDoubleFunction times) {
        this.excerpt = excerpt;
        this.proposal = proposal;
        double east = usual(Channel.LONGITUDE);
        double north = usual(Channel.LATITUDE);
        Unit angle = rule(
                Channel.LATITUDE,
                DEGREES,
                "its size",
                excerpt.isWhole(Channel.LATITUDE) ? List.of(RAW_DEGREES) : List.of(),
                unit -> north * unit.factor() > 90 || east * unit.factor() > 360
                        ? 20
                        : Ranking.outside(Math.max(north, east) * unit.factor(), 0.01, 360, 4));
        if (rulings.containsKey(Channel.LATITUDE)) {
            rulings.put(Channel.LONGITUDE, rulings.get(Channel.LATITUDE));
        }
        boolean raw = angle.equals(RAW_DEGREES);
        // The air's pressure is within a factor of four of sea level's wherever people go.
        double pressure = usual(Channel.PRESSURE);
        Unit pascals = rule(
                Channel.PRESSURE,
                PASCALS,
                "its size",
                List.of(new Unit("hPa", 100), new Unit("kPa", 1000)),
                unit -> 4 * Ranking.outside(pressure * unit.factor(), 25_000, 110_000, unit.equals(PASCALS) ? 2.5 : 5));
        double byPressure = StandardAtmosphere.altitude(pressure * pascals.factor());
        double height = usual(Channel.ALTITUDE);
        rule(
                Channel.ALTITUDE,
                raw && excerpt.isWhole(Channel.ALTITUDE) ? MILLIMETRES : METRES,
                "its size",
                List.of(METRES, MILLIMETRES, new Unit("cm", 0.01)),
                unit -> Ranking.outside(height * unit.factor(), unit.equals(METRES) ? 0 : 5, 9000, 14)
                        + Ranking.outside(height * unit.factor() - byPressure, Double.NEGATIVE_INFINITY, 700, 4)
                        + (unit.equals(METRES)
                                ? 0
                                : Ranking.outside(
                                        byPressure - height * unit.factor(), Double.NEGATIVE_INFINITY, 400, 4)));
        double ratio = speedByPosition(angle, times);
        double speed = Statistics.quantile(excerpt.column(Channel.GROUND_SPEED), 0.9);
        rule(
                Channel.GROUND_SPEED,
                raw && excerpt.isWhole(Channel.GROUND_SPEED) ? MILLIMETRES_A_SECOND : Unit.METRES_PER_SECOND,
                Double.isNaN(ratio) ? "its size" : "the change of position",
                List.of(
                        Unit.METRES_PER_SECOND,
                        Unit.KILOMETRES_AN_HOUR,
                        Unit.KNOTS,
                        Unit.MILES_AN_HOUR,
                        new Unit("cm/s", 0.01),
                        MILLIMETRES_A_SECOND),
                unit -> Double.isNaN(ratio)
                        ? Ranking.outside(speed * unit.factor(), 0, 350, 14)
                        // A receiver's speed is good to a few per cent. If no unit fits, the claim stands.
                        : Math.min(14, Math.pow(Math.log(unit.factor() / ratio) / 0.04, 2) / 2) - 7);
        if (Double.isNaN(ratio)
                && proposal.has(Channel.LATITUDE)
                && proposal.has(Channel.GROUND_SPEED)
                && !proposal.ownForm()
                && !proposal.claim(Channel.GROUND_SPEED, null, null).isStated()) {
            Ruling so =
                    rulings.getOrDefault(Channel.GROUND_SPEED, Ruling.of(Unit.METRES_PER_SECOND, "(assumed)", true));
            rulings.put(Channel.GROUND_SPEED, Ruling.of(so.unit(), so.remark(), false));
        }
    }

    /** A value of 0 is none. */
    private double usual(Channel channel) {
        return Statistics.median(
                excerpt.column(channel).filter(value -> value != 0).map(Math::abs));
    }

    private Unit rule(Channel channel, Unit usual, String evidence, List<Unit> rivals, ToDoubleFunction<Unit> physics) {
        Claim claim = proposal.claim(channel, null, usual);
        Ranking<Unit> units =
                Ranking.of(claim.among(rivals.stream()), unit -> claim.prior(unit) + physics.applyAsDouble(unit));
        boolean claimed = claim.isFor(units.best());
        Unit best = units.cost() < 2 * Ranking.CLEAR && (claimed || units.lead() >= Ranking.CLEAR)
                ? units.best()
                : Scales.UNKNOWN;
        if (proposal.has(channel)
                && !(claimed && (claim.isStated() || best.factor() == 1) && best.equals(units.best()))) {
            rulings.put(channel, Ruling.of(best, claimed ? "(assumed)" : claim.remark(best, evidence), true));
        }
        return best;
    }

    /** Metres a second for each of the speed's units, over stretches of a few seconds; NaN unless it has clearly travelled. */
    private double speedByPosition(Unit angle, IntToDoubleFunction times) {
        DoubleStream.Builder ratios = DoubleStream.builder();
        double[] from = Excerpt.emptyRow();
        double[] last = from;
        double since = Double.NaN;
        double sum = 0;
        int count = 0;
        for (int i = 0; i < excerpt.rows().size() && proposal.has(Channel.GROUND_SPEED); i++) {
            double[] row = excerpt.rows().get(i);
            double speed = row[Channel.GROUND_SPEED.ordinal()];
            sum += speed > 0 ? speed : 0;
            count += speed >= 0 ? 1 : 0;
            // A fix that is repeated on later rows is timed by the first.
            if (Double.isFinite(row[Channel.LATITUDE.ordinal()]) && distance(last, row, angle) != 0) {
                last = row;
                double seconds = times.applyAsDouble(i) - since;
                if (!(seconds >= 0 && seconds < 2)) {
                    double travelled = distance(from, row, angle) / seconds;
                    ratios.add(travelled > 2 && seconds < 6 ? travelled * count / sum : Double.NaN);
                    from = row;
                    since = times.applyAsDouble(i);
                    sum = count = 0;
                }
            }
        }
        double[] all = ratios.build().filter(Double::isFinite).toArray();
        return all.length < 3 ? Double.NaN : Statistics.median(DoubleStream.of(all));
    }

    private static double distance(double[] from, double[] to, Unit angle) {
        int north = Channel.LATITUDE.ordinal();
        int east = Channel.LONGITUDE.ordinal();
        double narrowing = Math.cos(Math.toRadians(to[north] * angle.factor()));
        return METRES_A_DEGREE
                * angle.factor()
                * Math.hypot(to[north] - from[north], (to[east] - from[east]) * narrowing);
    }
}
