package dev.plumbline.input.text;

import dev.plumbline.framing.Decoder;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.Channel;
import dev.plumbline.input.DecoderOutput;
import dev.plumbline.input.InputFault;
import dev.plumbline.input.SampleState;
import dev.plumbline.input.Scales;
import dev.plumbline.input.WrappingCounter;
import dev.plumbline.input.judge.Judgement;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Words;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Turns lines into samples and events, whatever their layout. */
final class TextDecoder implements Decoder, LineSplitter.Listener {
    /** Minutes and seconds, counters of 16 and 32 bits, and a time of day in s or ms. */
    private static final double[] MODULI = {3600, 0x1p16, 86_400, 86_400_000, 0x1p32};

    private final LineSplitter splitter = new LineSplitter(this);
    private final Prefix prefix = new Prefix();
    private final RowParser parser;
    private final Scales scales;
    private final DecoderOutput out;
    private final WrappingCounter clock;
    private final double[] values = new double[Channel.ALL.size()];
    private final double[] factors;
    private final ImuSample sample = new ImuSample();
    private final EventColumns events;
    private final boolean hasTime;
    private final boolean hasGyro;
    private final boolean hasAccel;
    private final boolean interleaved;
    private final boolean unsigned;
    private final double ticksPerSecond;
    private final double statedHertz;
    private long rows;
    private boolean saidStranger;
    private boolean accelSeen;
    private boolean finishing;

    /** With {@code interleaved}, the sensors have rows of their own, and each gyro reading takes the last force. */
    TextDecoder(Layout layout, Judgement judgement, boolean interleaved, DecoderOutput out) {
        scales = judgement.scales();
        unsigned = judgement.unsigned();
        this.interleaved = interleaved;
        this.out = out;
        parser = layout.parser().get();
        hasTime = layout.channels().contains(Channel.T);
        hasGyro = layout.channels().contains(Channel.GX);
        hasAccel = layout.channels().contains(Channel.AX);
        statedHertz = layout.timing().hertz();
        // Dividing by a whole number keeps 1405 ms at exactly the double that 1.405 is.
        double perSecond = 1 / scales.time().factor();
        ticksPerSecond = Math.abs(perSecond / Math.rint(perSecond) - 1) < 1e-12 ? Math.rint(perSecond) : perSecond;
        clock = new WrappingCounter(perSecond, 2, MODULI);
        factors = Channel.ALL.stream()
                .mapToDouble(
                        c -> judgement.units().getOrDefault(c, Unit.SECONDS).factor())
                .toArray();
        events = new EventColumns(factors, layout.maker().has(Maker.Quirk.NORTH_EAST_DOWN));
        Arrays.fill(values, Double.NaN);
    }

    @Override
    public void accept(byte[] bytes, int offset, int length) {
        splitter.accept(bytes, offset, length);
    }

    @Override
    public void skipAhead() {
        splitter.skipAhead();
        parser.skipAhead();
        Arrays.fill(values, Double.NaN);
        sample.at(Double.NaN);
        events.clear();
        accelSeen = false;
    }

    @Override
    public void finish() {
        finishing = true;
        splitter.finish();
    }

    @Override
    public void onLine(byte[] bytes, int start, int end, long number) {
        int from = prefix.skip(bytes, start, end);
        RowParser.Result result = from == end ? RowParser.Result.OTHER : parser.parse(bytes, from, end, values);
        if (result == RowParser.Result.OTHER) {
            if (TrimBanner.ends(bytes, from, end)) {
                out.say(TrimBanner.WARNING);
                out.untrimmed();
            }
            return;
        }
        if (result == RowParser.Result.STRANGER) {
            if (!saidStranger) {
                saidStranger = true;
                out.say("from line " + number
                        + " there are rows of another sensor, which are left out; to read those, split the file: "
                        + Words.quote(new String(bytes, from, end - from, StandardCharsets.UTF_8)));
            }
            return;
        }
        rows += rows > 0 && result == RowParser.Result.MALFORMED ? 1 : 0;
        if (result == RowParser.Result.ROW
                && !(finishing && parser.looksCut())
                && !(hasTime && Double.isNaN(values[0]))) {
            deliver();
        } else if (out.count(InputFault.MALFORMED_ROW, 1)) {
            out.say("skipped line " + number + ", which is cut or damaged: "
                    + Words.quote(new String(bytes, from, end - from, StandardCharsets.UTF_8)));
        }
        Arrays.fill(values, Double.NaN);
    }

    @Override
    public void onTooLong(long number) {
        if (out.count(InputFault.MALFORMED_ROW, 1)) {
            out.say("skipped line " + number + ", which is longer than " + LineSplitter.LONGEST_LINE + " bytes");
        }
    }

    private void deliver() {
        double ticks = hasTime ? value(Channel.T) : Double.isNaN(statedHertz) ? prefix.time() : rows / statedHertz;
        if (unsigned) {
            Judgement.sign(values);
        }
        takeOptional();
        events.take(values, seconds(clock.peek(ticks)));
        boolean gyro = RowParser.hasAll(values, Channel.GYRO);
        boolean accel = RowParser.hasAll(values, Channel.ACCEL);
        if (hasAccel && (accel || !interleaved)) {
            scales.accel(sample, value(Channel.AX), value(Channel.AY), value(Channel.AZ));
            accelSeen = true;
        }
        boolean onlyOptional = (hasGyro || hasAccel)
                && Double.isNaN(value(Channel.GX))
                && Double.isNaN(value(Channel.GY))
                && Double.isNaN(value(Channel.AZ))
                && Double.isNaN(value(Channel.AY));
        if (onlyOptional || (interleaved && !(gyro && accelSeen))) {
            return;
        }
        if (hasGyro) {
            scales.gyro(sample, value(Channel.GX), value(Channel.GY), value(Channel.GZ));
        }
        rows++;
        events.deliver(out);
        out.sample(sample.time(seconds(clock.extend(ticks))));
        sample.at(Double.NaN);
    }

    private double seconds(double ticks) {
        return ticks / ticksPerSecond;
    }

    /** Readings on a row of their own wait for the next sample. */
    private void takeOptional() {
        if (RowParser.hasAll(values, Channel.MAG)) {
            scales.mag(sample, value(Channel.MX), value(Channel.MY), value(Channel.MZ));
        }
        if (!Double.isNaN(value(Channel.TEMPERATURE))) {
            sample.temperature(value(Channel.TEMPERATURE) * factors[Channel.TEMPERATURE.ordinal()]);
        }
    }

    private double value(Channel channel) {
        return values[channel.ordinal()];
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("splitter", splitter);
        state.part("parser", parser);
        state.part("clock", clock);
        state.part("events", events);
        SampleState.transfer(state, sample);
        rows = state.value("rows", rows);
        saidStranger = state.value("said stranger", saidStranger);
        accelSeen = state.value("accel seen", accelSeen);
        finishing = state.value("finishing", finishing);
    }
}
