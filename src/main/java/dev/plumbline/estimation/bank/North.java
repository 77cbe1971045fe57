package dev.plumbline.estimation.bank;

import dev.plumbline.estimation.aiding.GnssAid;
import dev.plumbline.estimation.aiding.PastVelocity;
import dev.plumbline.estimation.constants.FittedModel;
import dev.plumbline.estimation.filter.Kalman;
import dev.plumbline.estimation.filter.NavigationFilter;
import dev.plumbline.estimation.filter.SensorGrade;
import dev.plumbline.estimation.filter.States;
import dev.plumbline.estimation.strapdown.Epoch;
import dev.plumbline.geometry.mutable.Vec3;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns the filters' world axes to north when GNSS gives a track. */
final class North {
    private final GnssAid gnss;
    private final Member[] kept;
    private final Member scratch;
    private final PastVelocity past = new PastVelocity();

    North(GnssAid gnss, Supplier<Member> factory) {
        this.gnss = gnss;
        kept = new Member[] {factory.get(), factory.get()};
        scratch = factory.get();
    }

    /** Replaces all the families by the best of each grade, at each of four headings. */
    void split(Families families, Epoch epoch) {
        keep(kept[0], families.best(SensorGrade.GOOD));
        keep(kept[1], families.best(SensorGrade.STOCK));
        families.clear();
        for (Member parent : kept) {
            for (int quarter = 0; quarter < 4 && parent.active; quarter++) {
                scratch.copyFrom(parent, quarter == 0 ? 0 : FittedModel.OTHER_HEADING_COST).regime = Regime.SPEEDING;
                point(scratch.filter, epoch, quarter * Math.PI / 2);
                scratch.filter.kalman.mark(scratch.filter.attitude);
                families.add(scratch);
            }
        }
    }

    private static void keep(Member copy, @Nullable Member best) {
        copy.active = false;
        if (best != null) {
            copy.copyFrom(best, 0);
        }
    }

    /** Points the filter's velocity along the track, but for that angle. What is left of the difference is wind. */
    void point(NavigationFilter filter, Epoch epoch, double offset) {
        Kalman kalman = filter.kalman;
        double speed = gnss.fix().groundSpeed();
        double track = gnss.fix().track();
        double gap = 0;
        if (gnss.hasTrack()) {
            Vec3 velocity = past.at(filter, epoch, gnss.age(filter, epoch)).velocity;
            double own = Math.sqrt(velocity.x * velocity.x + velocity.y * velocity.y);
            double course = 2 * own > speed
                    ? StrictMath.atan2(velocity.y, velocity.x)
                    : StrictMath.atan2(filter.rotation.yx, filter.rotation.xx);
            filter.turnHeading(track - course + offset);
            gap = (speed - own) / 2;
        }
        double variance = FittedModel.WIND_SIGMA * FittedModel.WIND_SIGMA
                + FittedModel.WIND_SIGMA_SHARE * FittedModel.WIND_SIGMA_SHARE * speed * speed;
        kalman.reset(States.TURN + 2, 1, 0, FittedModel.TRACK_HEADING_SIGMA * FittedModel.TRACK_HEADING_SIGMA);
        kalman.reset(States.WIND, 3, 0, variance + gap * gap);
    }
}
