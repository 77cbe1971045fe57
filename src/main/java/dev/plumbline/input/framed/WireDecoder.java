package dev.plumbline.input.framed;

import dev.plumbline.framing.BoardFrame;
import dev.plumbline.framing.Decoder;
import dev.plumbline.framing.Deframer;
import dev.plumbline.framing.PositionFrame;
import dev.plumbline.framing.Wire;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.event.AirData;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.imu.event.Pressure;
import dev.plumbline.imu.units.AxisMap;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.Board;
import dev.plumbline.input.DecoderOutput;
import dev.plumbline.input.InputFault;
import dev.plumbline.input.Mistake;
import dev.plumbline.input.ReadingOptions;
import dev.plumbline.input.Scales;
import dev.plumbline.input.WrappingCounter;
import dev.plumbline.support.StateTransfer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Turns checked frames into samples and events. Samples that come before their board frame wait for it. */
final class WireDecoder implements Decoder, Deframer.Listener {
    /** Two seconds at 1 kHz; boards describe themselves twice a second. */
    private static final int MOST_WAITING = 2048;

    private static final double LONGEST_WRAP_SECONDS = 60;

    /** A frame that is older than the last by up to this much was overtaken on its way. Beyond it, the board restarted. */
    private static final double DISORDER_MICROS = 1e6 * WrappingCounter.LIVE_DISORDER_SECONDS;

    /** From 26 km up to well below the sea. Hectopascals, the usual mistake, are far under this. */
    private static final double LEAST_PASCALS = 2000;

    private static final double MOST_PASCALS = 200_000;

    private final Deframer frames = new Deframer(this);
    private final DecoderOutput out;
    private final ReadingOptions options;
    private final ImuSample sample = new ImuSample();
    private final AirData air = new AirData();
    private final Pressure pressure = new Pressure();
    private final SenderCheck sender;

    /** What the speeds and position frames since the last sample have said, which is one fix. */
    private final GnssFix fix = new GnssFix();

    private final WrappingCounter clock = new WrappingCounter(1e6, LONGEST_WRAP_SECONDS, Wire.CLOCK_MODULUS);
    private final Deque<ByteBuffer> waiting = new ArrayDeque<>();
    private final ByteBuffer lastBoardBytes = emptyBody();
    private @Nullable BoardFrame board;
    private Scales scales = Scales.SI;
    private int lastSequence;
    private double lastMicros = Double.NaN;

    /** Those two, before the clock last went back. */
    private int formerSequence;

    private double formerMicros = Double.NaN;
    private double microsPerTick = 1;

    /** Keeps time continuous at the moment when the clock's unit is found out. */
    private double shiftMicros;

    WireDecoder(ReadingOptions options, DecoderOutput out) {
        this.options = options;
        this.out = out;
        sender = new SenderCheck(out);
    }

    @Override
    public void accept(byte[] bytes, int offset, int length) {
        frames.accept(bytes, offset, length);
    }

    @Override
    public void skipAhead() {
        frames.skipAhead();
        waiting.clear();
        sender.skipAhead();
        fix.at(Double.NaN);
        lastMicros = Double.NaN;
    }

    /** Gives up on the samples whose board frame never came. */
    @Override
    public void finish() {
        frames.finish();
        if (!waiting.isEmpty() && !lastBoardBytes.hasRemaining()) {
            out.mistake(Mistake.NO_BOARD_FRAME);
        }
        while (waiting.poll() != null) {
            countUnscaled();
        }
    }

    @Override
    public void onDamage() {
        if (out.count(InputFault.BAD_FRAME, 1)) {
            out.say("skipped a damaged frame; many would mean a noisy line from the board, a wrong baud rate, "
                    + "or another program reading the port too");
        }
    }

    @Override
    public void onBody(ByteBuffer body) {
        int header = Byte.toUnsignedInt(body.get(0));
        int type = header & 0xF;
        if (header >> 4 != Wire.VERSION) {
            if (out.count(InputFault.UNKNOWN_VERSION, 1)) {
                out.say("the board speaks version " + (header >> 4) + " of the wire protocol and this release reads "
                        + "version " + Wire.VERSION + "; upgrade Plumbline");
            }
        } else if (body.limit() < shortest(type)) {
            onDamage();
        } else if (type == Wire.BOARD) {
            readBoard(body);
        } else if (type == Wire.SIX_AXES || type == Wire.NINE_AXES) {
            readOrHold(body);
        } else if (type == Wire.SPEEDS) {
            readSpeeds(body);
        } else if (type == Wire.PRESSURE) {
            readPressure(body);
        } else if (type == Wire.POSITION) {
            readPosition(body);
        }
    }

    private void readSpeeds(ByteBuffer body) {
        double groundSpeed = hundredths(body.getShort(3));
        double track = Math.toRadians(hundredths(body.getShort(5)));
        if (!Double.isNaN(groundSpeed) || !Double.isNaN(track)) {
            out.accept(fix.groundSpeed(groundSpeed).track(track));
        }
        air.set(Double.NaN, hundredths(body.getShort(1)));
        if (!Double.isNaN(air.airspeed())) {
            out.accept(air);
        }
    }

    private void readPressure(ByteBuffer body) {
        float pascals = body.getFloat(1);
        if (pascals >= LEAST_PASCALS && pascals <= MOST_PASCALS) {
            out.accept(pressure.set(Double.NaN, pascals));
        } else {
            out.mistake(Mistake.PRESSURE_UNIT);
        }
    }

    private void readPosition(ByteBuffer body) {
        if (PositionFrame.read(body, fix)) {
            out.accept(fix);
        } else {
            out.mistake(Mistake.POSITION_UNIT);
        }
    }

    private static int shortest(int type) {
        return switch (type) {
            case Wire.BOARD -> Wire.BOARD_LENGTH;
            case Wire.SIX_AXES -> Wire.SIX_AXES_LENGTH;
            case Wire.NINE_AXES -> Wire.NINE_AXES_LENGTH;
            case Wire.SPEEDS -> Wire.SPEEDS_LENGTH;
            case Wire.PRESSURE -> Wire.PRESSURE_LENGTH;
            case Wire.POSITION -> Wire.POSITION_LENGTH;
            default -> 1;
        };
    }

    private void readBoard(ByteBuffer body) {
        if (!body.equals(lastBoardBytes)) {
            lastBoardBytes.clear().put(body).flip();
            BoardFrame frame = adoptBoard();
            out.say(frame.describe());
            if (board != null) {
                out.board(new Board(
                        frame.chip(),
                        frame.serial(),
                        frame.hertz(),
                        frame.chipsClock(),
                        frame.separateCompass() && options.magAxes() == null));
            }
        }
        for (ByteBuffer held = waiting.poll(); held != null; held = waiting.poll()) {
            if (!read(held)) {
                countUnscaled();
            }
        }
    }

    /** Takes the board and its scales from the last board frame, and returns that frame even if it is of no use. */
    private BoardFrame adoptBoard() {
        BoardFrame frame = BoardFrame.read(
                lastBoardBytes.duplicate().order(ByteOrder.LITTLE_ENDIAN).position(1));
        board = frame.state() == 0 && frame.hasScales() ? frame : null;
        scales = board == null
                ? Scales.SI
                : options.over(new Scales(
                        Unit.MICROSECONDS,
                        Unit.DEGREES_PER_SECOND.counts(frame.gyroCounts()),
                        Unit.G.counts(frame.accelCounts()),
                        frame.magCounts() > 0 ? Unit.MICROTESLA.counts(frame.magCounts()) : Scales.UNKNOWN,
                        AxisMap.SAME));
        return frame;
    }

    private void readOrHold(ByteBuffer body) {
        fix.at(Double.NaN);
        boolean scaled = read(body);
        sender.watch(sequence(body), ticks(body), board == null ? 0 : board.hertz(), scaled);
        if (scaled) {
            return;
        }
        if (waiting.size() == MOST_WAITING) {
            waiting.remove();
            countUnscaled();
        }
        waiting.add(emptyBody().clear().put(body).flip());
    }

    private void countUnscaled() {
        if (out.count(InputFault.UNSCALED_FRAME, 1)) {
            out.say(
                    "skipped samples that no board frame gives the scales for; the firmware must send one twice a second");
        }
    }

    private boolean read(ByteBuffer body) {
        BoardFrame frame = board;
        if (frame == null || Byte.toUnsignedInt(body.get(1)) != frame.setup()) {
            return false;
        }
        double micros = micros(clock.extend((double) ticks(body)));
        countLost(sequence(body), micros, frame.hertz());
        sample.at(micros / 1e6);
        scales.gyro(sample, body.getShort(8), body.getShort(10), body.getShort(12));
        scales.accel(sample, body.getShort(14), body.getShort(16), body.getShort(18));
        if (frame.temperatureCounts() != 0) {
            sample.temperature(body.getShort(20) / (double) frame.temperatureCounts() + frame.temperatureAtZero());
        }
        if ((body.get(0) & 0xF) == Wire.NINE_AXES) {
            scales.mag(sample, body.getShort(22), body.getShort(24), body.getShort(26));
        }
        out.sample(sample);
        return true;
    }

    private static int sequence(ByteBuffer sampleFrame) {
        return Short.toUnsignedInt(sampleFrame.getShort(2));
    }

    private static long ticks(ByteBuffer sampleFrame) {
        return Integer.toUnsignedLong(sampleFrame.getInt(4));
    }

    private double micros(double ticks) {
        if (sender.microsPerTick() != microsPerTick) {
            double lastTicks = Double.isNaN(lastMicros) ? 0 : (lastMicros - shiftMicros) / microsPerTick;
            shiftMicros += lastTicks * (microsPerTick - sender.microsPerTick());
            microsPerTick = sender.microsPerTick();
        }
        return ticks * microsPerTick + shiftMicros;
    }

    private void countLost(int sequence, double micros, double hertz) {
        // A frame that comes late or twice must not set the count back, or those after it would seem lost again.
        if (micros < lastMicros && lastMicros - micros <= DISORDER_MICROS) {
            return;
        }
        if (micros < lastMicros && !(lastMicros < formerMicros)) {
            formerMicros = lastMicros;
            formerSequence = lastSequence;
        } else if (micros - lastMicros > DISORDER_MICROS && micros > formerMicros && lastMicros < formerMicros) {
            // It was no restart, but an old datagram that came again.
            lastMicros = formerMicros;
            lastSequence = formerSequence;
        }
        int lost = (sequence - lastSequence - 1) & 0xFFFF;
        // After a restart the numbers start again, by more than the clock has room for, with nothing lost.
        boolean hadTime = lost <= 2 * hertz * (micros - lastMicros) / 1e6;
        if (lost > 0 && hadTime && out.count(InputFault.LOST_FRAME, lost)) {
            out.say("frames are missing from the sequence; if there are many, check the link, "
                    + "or on a serial line raise the baud rate");
        }
        lastSequence = sequence;
        lastMicros = micros;
    }

    private static double hundredths(short value) {
        return Short.toUnsignedInt(value) == Wire.NO_SPEED ? Double.NaN : Short.toUnsignedInt(value) / 100.0;
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("frames", frames);
        state.part("clock", clock);
        transferBody(state, "board frame", lastBoardBytes);
        if (lastBoardBytes.hasRemaining()) {
            adoptBoard();
        }
        transferWaiting(state);
        lastSequence = state.value("last sequence", lastSequence);
        lastMicros = state.value("last micros", lastMicros);
        formerSequence = state.value("former sequence", formerSequence);
        formerMicros = state.value("former micros", formerMicros);
        microsPerTick = state.value("micros per tick", microsPerTick);
        shiftMicros = state.value("shift micros", shiftMicros);
        state.part("sender", sender);
        state.part("fix", fix);
    }

    private void transferWaiting(StateTransfer state) {
        int count = state.count("waiting", waiting.size(), MOST_WAITING);
        while (waiting.size() > count) {
            waiting.remove();
        }
        while (waiting.size() < count) {
            waiting.add(emptyBody());
        }
        waiting.forEach(body -> transferBody(state, "sample frame", body));
    }

    private static void transferBody(StateTransfer state, String label, ByteBuffer body) {
        byte[] bytes = new byte[body.capacity()];
        body.get(0, bytes, 0, body.limit());
        int length = state.bytes(label, bytes, body.limit());
        body.clear().put(bytes, 0, length).flip();
    }

    private static ByteBuffer emptyBody() {
        return ByteBuffer.allocate(Wire.LONGEST_STUFFED)
                .order(ByteOrder.LITTLE_ENDIAN)
                .limit(0);
    }
}
