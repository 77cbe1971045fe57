package dev.plumbline.estimation.bank;

import dev.plumbline.estimation.aiding.Aids;
import dev.plumbline.estimation.constants.Policy;
import dev.plumbline.estimation.filter.SensorGrade;
import dev.plumbline.estimation.strapdown.Epoch;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The families that are alive, in a fixed number of places. */
final class Families implements Stateful {
    /** As many as one start needs, and the two grades that it may challenge. */
    private static final int PLACES = 18;

    final Family[] all;
    private int leading;

    Families(Supplier<Member> factory) {
        all = Stream.generate(() -> new Family(factory)).limit(PLACES).toArray(Family[]::new);
    }

    /** Of the last {@link #elect}; inactive when there is no family. */
    Member leader() {
        return all[leading].best();
    }

    /** Founds a family on a copy of that member, in a free place or else that of the worst family which it beats. */
    void add(Member founder) {
        Family place = all[0];
        for (Family family : all) {
            if (place.isActive() && (!family.isActive() || family.best().score < place.best().score)) {
                place = family;
            }
        }
        if (founder.isFinite() && (!place.isActive() || place.best().score < founder.score)) {
            place.found(founder);
        }
    }

    void clear() {
        for (Family family : all) {
            family.drop();
        }
    }

    /** Drops the hopeless and the twins, re-seeds the rest, and takes them all across the epoch. */
    void advance(Epoch epoch, Aids aids) {
        boolean northKnown = aids.gnss.northKnown;
        for (Family family : all) {
            if (family.isActive() && family != all[leading] && isNeedless(family, northKnown)) {
                family.drop();
            }
        }
        for (Family family : all) {
            if (family.isActive()) {
                family.reseed(epoch, aids);
                family.advance(epoch);
            }
        }
        reviewRests(epoch);
    }

    /** Holds each first rest against the best member whose score is all its own. */
    private void reviewRests(Epoch epoch) {
        double rival = Double.NEGATIVE_INFINITY;
        for (Family family : all) {
            for (Member member : family.members) {
                rival = member.active && member.rest.provisional == 0 ? Math.max(rival, member.score) : rival;
            }
        }
        for (Family family : all) {
            Member resting = family.members[Regime.REST.ordinal()];
            if (resting.active && resting.rest.provisional > 0) {
                resting.rest.reviewLead(rival, epoch);
            }
        }
    }

    private boolean isNeedless(Family family, boolean northKnown) {
        double score = family.best().score;
        for (Family other : all) {
            if (other != family
                    && other.best().counts()
                    && other.best().score >= score
                    && family.isTwinOf(other, northKnown)) {
                return true;
            }
        }
        return score < leader().ownScore() - Policy.HOPELESS_NATS;
    }

    void elect() {
        for (Family family : all) {
            family.elect();
        }
        for (int i = 0; i < all.length; i++) {
            if (all[i].best().counts() && (!leader().counts() || all[i].best().score > leader().score)) {
                leading = i;
            }
        }
    }

    /** The best family's best member of that grade, or null if there is none. */
    @Nullable
    Member best(SensorGrade grade) {
        Member best = null;
        for (Family family : all) {
            Member member = family.best();
            if (member.active && member.filter.grade == grade && (best == null || member.score > best.score)) {
                best = member;
            }
        }
        return best;
    }

    @Override
    public void transfer(StateTransfer state) {
        leading = state.count("leading", leading, PLACES - 1);
        for (Family family : all) {
            state.part("family", family);
        }
    }
}
