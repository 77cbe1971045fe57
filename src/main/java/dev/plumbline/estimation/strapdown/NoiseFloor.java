package dev.plumbline.estimation.strapdown;

import dev.plumbline.estimation.constants.DataSheet;
import dev.plumbline.estimation.constants.FittedHealth;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/**
 * Measures the density of the white noise on three axes while they move. Engine shake that has aliased is such noise,
 * and is often many times what the data sheet gives.
 *
 * <p>Samples are averaged in pairs, octave by octave. In an octave whose blocks last T, the third difference of white
 * noise of density N has the variance 20 N² / T, while smooth motion nearly cancels. Motion spoils the slow octaves and
 * a tone the quick ones, so the floor is the least of the octaves' estimates.
 */
public final class NoiseFloor implements Stateful {
    private static final int OCTAVES = 5;

    /** An octave counts once it has had this many differences; the first, sooner. */
    private static final int FEWEST = 12;

    /** N² on each axis, in the reading's unit squared, per Hz. */
    public final Vec3 densitySquared = new Vec3();

    private final Octave[] octaves = new Octave[OCTAVES];
    private final Vec3 block = new Vec3();
    private double blockSeconds;

    public NoiseFloor() {
        for (int i = 0; i < OCTAVES; i++) {
            octaves[i] = new Octave();
        }
    }

    private static final class Octave implements Stateful {
        /** The last block's mean, and its first and second differences. */
        final Vec3 last = new Vec3();

        final Vec3 slope = new Vec3();
        final Vec3 bend = new Vec3();

        /** The sum of the estimates since the last update, and their running mean. */
        final Vec3 sum = new Vec3();

        final Vec3 mean = new Vec3();
        int blocks;
        int summed;
        double weight;

        /** Of the first block of a pair, or 0. */
        double pendingSeconds;

        /** Takes a block's mean. If it completes a pair, it becomes the pair's, whose length is returned; else 0. */
        double add(Vec3 value, double seconds) {
            double sx = value.x - last.x;
            double sy = value.y - last.y;
            double sz = value.z - last.z;
            double bx = sx - slope.x;
            double by = sy - slope.y;
            double bz = sz - slope.z;
            if (blocks < 3) {
                blocks++;
            } else {
                bend.set(bx - bend.x, by - bend.y, bz - bend.z);
                sum.addScaled(bend.set(bend.x * bend.x, bend.y * bend.y, bend.z * bend.z), seconds * (1.0 / 20));
                summed++;
            }
            last.set(value);
            slope.set(sx, sy, sz);
            bend.set(bx, by, bz);
            if (pendingSeconds == 0) {
                pendingSeconds = seconds;
                return 0;
            }
            double pair = pendingSeconds + seconds;
            pendingSeconds = 0;
            value.addScaled(slope, -0.5);
            return pair;
        }

        void update() {
            if (summed == 0) {
                return;
            }
            weight = weight * (1 - 1 / FittedHealth.FLOOR_MEMORY) + summed;
            mean.follow(sum.scale(1.0 / summed), summed / weight);
            // Noise that has plainly ended is forgotten at once. The fewer the differences, the less plain that is.
            double most = FittedHealth.FLOOR_FALL + FittedHealth.FEW_BLOCKS_FALL / summed;
            mean.set(Math.min(mean.x, most * sum.x), Math.min(mean.y, most * sum.y), Math.min(mean.z, most * sum.z));
            sum.clear();
            summed = 0;
        }

        @Override
        public void transfer(StateTransfer state) {
            state.part("last", last);
            state.part("slope", slope);
            state.part("bend", bend);
            state.part("sum", sum);
            state.part("mean", mean);
            blocks = state.value("blocks", blocks);
            summed = state.value("summed", summed);
            weight = state.value("weight", weight);
            pendingSeconds = state.value("pending seconds", pendingSeconds);
        }
    }

    /** After a break, differences begin afresh. The floor stays. */
    public void restart() {
        block.clear();
        blockSeconds = 0;
        for (Octave octave : octaves) {
            octave.blocks = octave.summed = 0;
            octave.sum.clear();
            octave.pendingSeconds = 0;
        }
    }

    public void add(Vec3 reading, double seconds) {
        block.addScaled(reading, seconds);
        blockSeconds += seconds;
        if (blockSeconds < DataSheet.SHORTEST_BLOCK) {
            return;
        }
        double length = octaves[0].add(block.scale(1 / blockSeconds), blockSeconds);
        for (int i = 1; i < OCTAVES && length > 0 && length < FittedHealth.LONGEST_BLOCK; i++) {
            length = octaves[i].add(block, length);
        }
        block.clear();
        blockSeconds = 0;
    }

    /** The sum over the axes of N² in the quickest octave, where any shaking shows. */
    public double shakeSquared() {
        Vec3 mean = octaves[0].mean;
        return mean.x + mean.y + mean.z;
    }

    public double worstSquared() {
        return Math.max(densitySquared.x, Math.max(densitySquared.y, densitySquared.z));
    }

    /** Call about once a second, to bring {@link #densitySquared} up to date. */
    public void update() {
        for (int i = 0; i < OCTAVES; i++) {
            Octave octave = octaves[i];
            octave.update();
            Vec3 least = i == 0 ? densitySquared.set(octave.mean) : densitySquared;
            if (octave.weight >= FEWEST) {
                least.set(
                        Math.min(least.x, octave.mean.x),
                        Math.min(least.y, octave.mean.y),
                        Math.min(least.z, octave.mean.z));
            }
        }
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("density squared", densitySquared);
        state.part("block", block);
        blockSeconds = state.value("block seconds", blockSeconds);
        for (Octave octave : octaves) {
            state.part("octave", octave);
        }
    }
}
