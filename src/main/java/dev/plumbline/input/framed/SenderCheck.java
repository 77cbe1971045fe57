package dev.plumbline.input.framed;

import dev.plumbline.input.DecoderOutput;
import dev.plumbline.input.Mistake;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/** Watches sample frames as they come, for the usual mistakes of a newly written sender. */
final class SenderCheck implements Stateful {
    /** More than a sender would drain from a FIFO at once, so that stamps in batches still give the true mean step. */
    private static final int WINDOW_FRAMES = 64;

    /** As microseconds, a mean step below this is faster than any of these gyros can sample. */
    private static final double SHORTEST_STEP = 120;

    /** A clock in milliseconds gives a thousandth of the nominal step. */
    private static final double MOST_SHARE_OF_NOMINAL = 0.01;

    /** Long enough for two board frames in a row to be lost. */
    private static final double BOARD_PATIENCE_MICROS = 1.6e6;

    private final DecoderOutput out;
    private int frames;
    private long firstTicks;
    private int firstSequence;
    private boolean sequenceMoved;
    private double unscaledMicros;
    private double microsPerTick = 1;

    SenderCheck(DecoderOutput out) {
        this.out = out;
    }

    /**
     * Takes each sample frame's own fields.
     *
     * @param hertz the nominal rate; 0 if it is not known
     * @param scaled whether a board frame has given its scales
     */
    void watch(int sequence, long ticks, double hertz, boolean scaled) {
        unscaledMicros = scaled ? 0 : unscaledMicros;
        sequenceMoved |= sequence != firstSequence;
        if (frames == WINDOW_FRAMES) {
            judge(ticks - firstTicks, hertz, scaled);
            frames = 0;
        }
        if (frames++ == 0) {
            firstTicks = ticks;
            firstSequence = sequence;
            sequenceMoved = false;
        }
    }

    private void judge(long span, double hertz, boolean scaled) {
        double step = span / (double) WINDOW_FRAMES;
        // The clock has wrapped, restarted or stopped, and this window shows nothing.
        if (step < 0.5) {
            return;
        }
        boolean millis = step < SHORTEST_STEP && !(step * hertz / 1e6 > MOST_SHARE_OF_NOMINAL);
        microsPerTick = millis ? 1000 : 1;
        if (millis) {
            out.mistake(Mistake.MILLISECONDS);
        }
        if (!sequenceMoved) {
            out.mistake(Mistake.CONSTANT_SEQUENCE);
        }
        unscaledMicros += scaled ? 0 : span * microsPerTick;
        if (unscaledMicros > BOARD_PATIENCE_MICROS) {
            out.mistake(Mistake.NO_BOARD_FRAME);
        }
    }

    /** 1000 while the clock counts milliseconds. Read as microseconds, it would hide all turning from the estimator. */
    double microsPerTick() {
        return microsPerTick;
    }

    /** Frames are left out here, so the window cannot go on. */
    void skipAhead() {
        frames = 0;
    }

    @Override
    public void transfer(StateTransfer state) {
        frames = state.count("frames", frames, WINDOW_FRAMES);
        firstTicks = state.value("first ticks", firstTicks);
        firstSequence = state.value("first sequence", firstSequence);
        sequenceMoved = state.value("sequence moved", sequenceMoved);
        unscaledMicros = state.value("unscaled micros", unscaledMicros);
        microsPerTick = state.value("micros per tick", microsPerTick);
    }
}
