package dev.plumbline.estimation.smoothing;

import dev.plumbline.estimation.filter.Jacobian;
import dev.plumbline.estimation.filter.Journal;
import dev.plumbline.estimation.filter.Transition;
import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A filter's steps, as a list that points back in time. A copy of the filter shares its source's past, so the bank's
 * journals form a tree, and the leader's list is its whole line of descent.
 */
@SuppressWarnings("ArrayRecordComponent") // The steps are private copies, and are never compared.
final class Lineage implements Journal {
    /** Of the states, only the first three are smoothed. */
    static final int KEPT = 3;

    sealed interface Action {}

    record Propagation(Transition transition) implements Action {}

    record Update(Jacobian row, double[] gain, double normalised, double sigma) implements Action {}

    record Restart() implements Action {}

    /** The end of one correction, and what the backward pass made of it. */
    static final class Mark implements Action {
        /** Of the epoch. */
        final long number;

        /** How many marks came before it. Filters that run side by side have the same count. */
        final long place;

        final Quaternion attitude;
        final Vec3 filtered;
        final double[][] rows = new double[KEPT][];
        final Vec3 correction = new Vec3();

        /** The smoothed covariance of the three states. */
        final double[][] covariance = new double[KEPT][KEPT];

        private Mark(long number, long place, double[] state, double[][] p, Quat attitude) {
            this.number = number;
            this.place = place;
            this.attitude = attitude.toQuaternion();
            filtered = new Vec3().set(state[0], state[1], state[2]);
            Arrays.setAll(rows, i -> p[i].clone());
        }

        /** How much hindsight took off that state's variance. */
        double gained(int state) {
            return rows[state][state] - covariance[state][state];
        }
    }

    static final class Link {
        final Action event;

        @Nullable
        Link before;

        Link(Action event, @Nullable Link before) {
            this.event = event;
            this.before = before;
        }
    }

    /** What the journals of one bank share: the number of the epoch under way, and the last leader's steps. */
    static final class Tree {
        long number;

        @Nullable
        Link trunk;
    }

    private final Tree tree;
    private long marks;

    @Nullable
    Link last;

    Lineage(Tree tree) {
        this.tree = tree;
    }

    @Override
    public void onTransition(Transition transition) {
        last = new Link(new Propagation(transition.copy()), last);
    }

    @Override
    public void onUpdate(Jacobian row, double[] gain, double normalised, double sigma) {
        last = new Link(new Update(row.copy(), gain.clone(), normalised, sigma), last);
    }

    @Override
    public void onMark(double[] state, double[][] covariance, Quat attitude) {
        last = new Link(new Mark(tree.number, marks++, state, covariance, attitude), last);
    }

    /** A new filter has no past of its own, so it is given the leader's. */
    @Override
    public void onRestart() {
        last = new Link(new Restart(), tree.trunk);
    }

    @Override
    public void onCopy(Journal source) {
        last = ((Lineage) source).last;
        marks = ((Lineage) source).marks;
    }

    /** Lets go of the steps before that epoch. */
    void forgetBefore(long oldest) {
        for (Link link = last; link != null; link = link.before) {
            link.before = link.event instanceof Mark mark && mark.number < oldest ? null : link.before;
        }
    }
}
