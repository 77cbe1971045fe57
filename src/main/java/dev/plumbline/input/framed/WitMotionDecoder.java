package dev.plumbline.input.framed;

import dev.plumbline.framing.ByteWindow;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.input.DecoderOutput;
import dev.plumbline.input.InputFault;
import dev.plumbline.input.SampleState;
import dev.plumbline.input.Scales;
import dev.plumbline.input.WrappingCounter;
import dev.plumbline.support.StateTransfer;

/** Reads 11-byte frames, one for each sensor and with a checksum, or 20-byte ones, with all of a sample and none. */
final class WitMotionDecoder extends ByteWindow {
    static final int TIME = 0x50;
    static final int ACCEL = 0x51;
    static final int GYRO = 0x52;
    static final int MAG = 0x54;
    static final int SAMPLE = 0x61;

    private static final int START = 0x55;
    private static final int LAST_SHORT_TYPE = 0x5F;
    private static final int REGISTERS = 0x71;
    private static final int MAG_REGISTER = 0x3A;
    private static final int SHORT = 11;
    private static final int LONG = 20;

    /** Frames seen, by type. */
    final int[] seen = new int[256];

    private final Scales scales;
    private final DecoderOutput out;
    private final boolean timed;
    private final ImuSample sample = new ImuSample();
    private final WrappingCounter days = new WrappingCounter(1, 60, 86_400);
    private boolean hasAccel;

    /** When {@code timed}, a sample without its time frame is dropped. */
    WitMotionDecoder(Scales scales, boolean timed, DecoderOutput out) {
        this.scales = scales;
        this.timed = timed;
        this.out = out;
    }

    @Override
    protected int take(int at, int available, boolean last) {
        if (unsigned(at) != START) {
            return reject();
        }
        if (available < 2) {
            return NEED_MORE;
        }
        int type = unsigned(at + 1);
        int length = lengthOf(type);
        if (length == 0) {
            return reject();
        }
        // An 8-bit sum passes garbage too often, and a long frame has none: the next frame's start must bear it out.
        boolean confirm = (length == LONG || !isInStep()) && !(last && available < length + 2);
        if (available < length + (confirm ? 2 : 0)) {
            return NEED_MORE;
        }
        if ((length == SHORT && !sumHolds(at))
                || (confirm && (unsigned(at + length) != START || lengthOf(unsigned(at + length + 1)) != length))
                || (length == LONG && !confirm && !isInStep())) {
            return reject();
        }
        seen[type]++;
        read(type, at + 2);
        return length;
    }

    private static int lengthOf(int type) {
        return type >= TIME && type <= LAST_SHORT_TYPE ? SHORT : type == SAMPLE || type == REGISTERS ? LONG : 0;
    }

    private int reject() {
        if (isInStep()) {
            hasAccel = false;
            if (out.count(InputFault.BAD_FRAME, 1)) {
                out.say("skipped a damaged frame; many would mean a noisy line from the board, or a wrong baud rate");
            }
        }
        return NO_FRAME;
    }

    private boolean sumHolds(int at) {
        int sum = 0;
        for (int i = 0; i < SHORT - 1; i++) {
            sum += unsigned(at + i);
        }
        return (sum & 0xFF) == unsigned(at + SHORT - 1);
    }

    private void read(int type, int at) {
        if (type == TIME) {
            double ofDay = 3600.0 * unsigned(at + 3) + 60 * unsigned(at + 4) + unsigned(at + 5) + word(at + 6) / 1000;
            sample.time(days.extend(ofDay));
        } else if (type == MAG || (type == REGISTERS && unsigned(at) == MAG_REGISTER)) {
            // It follows the gyro, so it goes with the next sample.
            int x = type == MAG ? at : at + 2;
            scales.mag(sample, word(x), word(x + 2), word(x + 4));
        }
        if (type == ACCEL || type == SAMPLE) {
            scales.accel(sample, word(at), word(at + 2), word(at + 4));
            sample.temperature(type == ACCEL ? word(at + 6) / 100 : Double.NaN);
            hasAccel = true;
        }
        if (type == GYRO || type == SAMPLE) {
            int x = type == GYRO ? at : at + 6;
            scales.gyro(sample, word(x), word(x + 2), word(x + 4));
            if (hasAccel && !(timed && Double.isNaN(sample.time()))) {
                out.sample(sample);
            }
            sample.at(Double.NaN);
            hasAccel = false;
        }
    }

    private double word(int at) {
        return littleEndian.getShort(at);
    }

    @Override
    public void skipAhead() {
        super.skipAhead();
        sample.at(Double.NaN);
        hasAccel = false;
    }

    @Override
    public void transfer(StateTransfer state) {
        super.transfer(state);
        SampleState.transfer(state, sample);
        state.part("days", days);
        hasAccel = state.value("has accel", hasAccel);
    }
}
