package dev.plumbline.estimation.bank;

import dev.plumbline.estimation.constants.FittedBank;
import dev.plumbline.estimation.strapdown.Epoch;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The members that say "this fault happened a moment ago", each for another moment.
 *
 * <p>A fault shows only some seconds after it began, and by then the leader has bent to fit it. So whenever it could be
 * beginning, a fresh copy of the leader is given it, in place of the oldest. One that nearly catches up founds a family,
 * and the old account lives on beside it.
 */
final class Challengers implements Stateful {
    private final Fault fault;
    private final Member[] members;
    private final Vec3 scratch = new Vec3();
    private double sinceOnset = Double.POSITIVE_INFINITY;
    private double lastSize;

    Challengers(Fault fault, Supplier<Member> factory) {
        this.fault = fault;
        members = Stream.generate(factory).limit(fault.onsets).toArray(Member[]::new);
    }

    /** Inactive when there is none. */
    Member best() {
        Member best = members[0];
        for (Member member : members) {
            if (member.active && (!best.active || member.score > best.score)) {
                best = member;
            }
        }
        return best;
    }

    /** Call before the leader itself crosses the epoch. */
    void advance(Epoch epoch, Member leader, boolean northKnown) {
        Member oldest = retire(leader);
        double size = fault.size(epoch, leader, scratch);
        boolean due = sinceOnset > (members.length == 1 ? 2.5 : 1) * FittedBank.ONSET_SPACING || size > 1.5 * lastSize;
        // A bias that has only just been thrown open needs no challenger.
        Member fresh =
                due && size > FittedBank.LEAST_FAULT_SIZE && leader.biasAge > FittedBank.ONSET_SPACING ? oldest : null;
        if (fresh != null) {
            fault.inflict(fresh, leader, epoch, size, northKnown, scratch);
            sinceOnset = 0;
            lastSize = size;
        }
        sinceOnset += epoch.seconds;
        for (Member member : members) {
            if (member.active) {
                member.advance(epoch);
            }
        }
        if (fresh != null && fault == Fault.GLITCH) {
            // It may as well have come at the epoch's end, too late to show in its measurements.
            fault.addTurn(fresh, FittedBank.LATE_GLITCH_SHARE * size, northKnown);
        }
    }

    /** Drops those that have had their time, and returns the one that can best be spared, if any can. */
    private @Nullable Member retire(Member leader) {
        Member best = best();
        Member oldest = null;
        for (Member member : members) {
            if (member.isGaining(leader, FittedBank.CHALLENGER_GAINING) && member == best) {
                continue;
            }
            member.active &= member.age < (members.length + 2) * FittedBank.ONSET_SPACING;
            if (oldest == null || (oldest.active && (!member.active || member.age > oldest.age))) {
                oldest = member;
            }
        }
        return oldest;
    }

    void promote(Families families) {
        Member best = best();
        if (best.active && best.age > 1.5 && best.score > families.leader().score - FittedBank.CHALLENGER_NEAR) {
            families.add(best);
            clear();
        }
    }

    void clear() {
        for (Member member : members) {
            member.active = false;
        }
    }

    @Override
    public void transfer(StateTransfer state) {
        sinceOnset = state.value("since onset", sinceOnset);
        lastSize = state.value("last size", lastSize);
        for (Member member : members) {
            state.part("member", member);
        }
    }
}
