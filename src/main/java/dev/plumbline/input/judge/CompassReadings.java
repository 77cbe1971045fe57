package dev.plumbline.input.judge;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.units.AxisMap;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.Channel;
import dev.plumbline.input.Scales;
import dev.plumbline.support.Statistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** The ways to read a compass: its unit by the field's size, and its axes by the field's dip. */
public final class CompassReadings {
    /** In radians: the angle between gravity and the field is steadier than this on a sound compass. */
    private static final double STEADY_DIP = Math.toRadians(9);

    private CompassReadings() {}

    /** {@link Scales#UNKNOWN} if a field of that size fits neither the unit that the format states nor any other. */
    public static Unit unit(double size, Unit stated) {
        return unit(size, new Claim(stated, Claim.STATED), false);
    }

    /** The Earth's field is 22 to 67 µT. An offset adds to it, and where the unit is claimed may dwarf it. */
    static Unit unit(double size, Claim claim, boolean counts) {
        Stream<Unit> rivals = counts
                ? Stream.of()
                : Stream.of(Unit.MICROTESLA, Unit.GAUSS, Unit.MILLIGAUSS, new Unit("nT", 1e-3), new Unit("T", 1e6))
                        // Some hundreds may as well be counts, or µT beside a magnet.
                        .filter(unit -> claim.isStated() || !unit.equals(Unit.MILLIGAUSS));
        Ranking<Unit> units = Ranking.of(
                Stream.concat(claim.among(rivals), Stream.of(Scales.UNKNOWN)),
                unit -> unit.equals(Scales.UNKNOWN)
                        ? 0.5
                        : claim.prior(unit)
                                + 2 * Ranking.outside(size * unit.factor(), 18, claim.isFor(unit) ? 600 : 110, 100));
        return units.best();
    }

    /** The one turn of the compass's axes, after {@code applied}, that keeps its dip steady; else {@code applied}. */
    public static AxisMap axes(Excerpt excerpt, AxisMap applied) {
        double gravity = Excerpt.size(excerpt.vectors(Channel.AX));
        List<double[]> calm = Excerpt.thinned(
                excerpt.with(Channel.MX).stream()
                        .filter(row -> Math.abs(Excerpt.vector(row, Channel.AX).norm() / gravity - 1) < 0.12
                                && Excerpt.vector(row, Channel.MX).norm() > 0)
                        .toList(),
                300);
        if (calm.size() < 20 || unsteadiness(calm, applied, Vector3.ZERO) < STEADY_DIP) {
            return applied;
        }
        List<Vector3> fields =
                calm.stream().map(row -> Excerpt.vector(row, Channel.MX)).toList();
        Vector3 centre = sphere(fields).map(Sphere::centre).orElse(Vector3.ZERO);
        // A map and its mirror image keep the angle equally steady; the chips' own maps are not mirrors.
        Ranking<AxisMap> maps = Ranking.of(
                AxisMap.all().stream().filter(AxisMap::isRotation).map(turn -> turn.after(applied)),
                map -> unsteadiness(calm, map, centre));
        double now = unsteadiness(calm, applied, centre);
        // Turns about the vertical alone fit several maps equally, and then none wins.
        return now > STEADY_DIP && maps.cost() < Math.min(STEADY_DIP, now / 2.5) && maps.lead() > maps.cost()
                ? maps.best()
                : applied;
    }

    /** The sphere that the readings lie on, if they cover enough of it to tell. */
    public static Optional<Sphere> sphere(List<Vector3> fields) {
        return Sphere.fit(fields).filter(sphere -> Sphere.extents(fields)[0] > 0.15 * sphere.radius());
    }

    private static double unsteadiness(List<double[]> rows, AxisMap axes, Vector3 centre) {
        double[] angles = rows.stream()
                .mapToDouble(row -> Excerpt.vector(row, Channel.AX)
                        .angleTo(axes.apply(Excerpt.vector(row, Channel.MX).minus(centre))))
                .toArray();
        double middle = Statistics.median(DoubleStream.of(angles));
        return Statistics.quantile(DoubleStream.of(angles).map(angle -> Math.abs(angle - middle)), 0.8);
    }
}
