package dev.plumbline.pipeline;

import dev.plumbline.estimation.result.Instruments;
import dev.plumbline.framing.Decoder;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.event.Event;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.imu.event.PendingEvents;
import dev.plumbline.input.Board;
import dev.plumbline.input.DecoderOutput;
import dev.plumbline.input.FixClock;
import dev.plumbline.input.InputFault;
import dev.plumbline.input.LogReceiver;
import dev.plumbline.input.Mistake;
import dev.plumbline.input.Origin;
import dev.plumbline.input.ReadingOptions;
import dev.plumbline.input.ReadingPlan;
import dev.plumbline.input.Recogniser;
import dev.plumbline.input.SampleSink;
import dev.plumbline.input.Tally;
import dev.plumbline.input.judge.Retrial;
import dev.plumbline.pipeline.clock.Backlog;
import dev.plumbline.pipeline.clock.EvenClock;
import dev.plumbline.pipeline.clock.LinkDelay;
import dev.plumbline.pipeline.clock.PacedClock;
import dev.plumbline.pipeline.clock.SampleWithEvents;
import dev.plumbline.pipeline.clock.Timeline;
import dev.plumbline.support.Ascii;
import dev.plumbline.support.Notices;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;
import dev.plumbline.support.Words;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** From bytes to plausible samples and events in time order. One thread feeds it. */
public final class Intake implements LogReceiver, Stateful {

    /** Samples with no times, in a log that is only being examined, are taken at this rate. */
    public static final double NOMINAL_HERTZ = 100;

    private static final double LOG_PATIENCE = 8;

    /** By then a receiver that still has a fix has sent a newer one. */
    private static final double LONGEST_FIX_WAIT_SECONDS = 1;

    private final ReadingOptions options;
    private final Origin origin;
    private final Notices notices;
    private final SampleSink listener;
    private final Tally tally;
    private final Recogniser recogniser;
    private final Timeline timeline;
    private final Backlog backlog;
    private final PacedClock paced;
    private final RateWatch rateWatch;
    private final SampleWithEvents next = new SampleWithEvents();
    private final ImuSample rescaled = new ImuSample();
    private final FixClock fixClock = new FixClock();
    private final PendingEvents fromDecoder = new PendingEvents();
    private final PendingEvents fromReceiver = new PendingEvents();
    private @Nullable Decoder decoder;
    private @Nullable EvenClock evenClock;
    private Retrial retrial = new Retrial(List.of());
    private double arrival;
    private double bytesAt = Double.NEGATIVE_INFINITY;
    private boolean crowded;

    /** One of the two above, as the stream's times call for. */
    private LinkDelay delay;

    private double leastTolerance = PacedClock.CONTROLLER_TOLERANCE;
    private long slots;
    private double lastTime = Double.NaN;
    private boolean quiet;

    public Intake(ReadingOptions options, Origin origin, Tally tally, Notices notices, SampleSink listener) {
        this.options = options;
        this.origin = origin;
        this.tally = tally;
        this.notices = notices;
        this.listener = listener;
        timeline = new Timeline(new Timely(), origin.isLive());
        recogniser = new Recogniser(options, origin, notices);
        double scale = Objects.requireNonNullElse(options.clockScale(), 1.0);
        backlog = new Backlog(scale);
        paced = new PacedClock(scale, notices);
        delay = backlog;
        rateWatch = new RateWatch(origin.isLive(), notices);
    }

    @Override
    public void accept(byte[] bytes, int length, double arrivalSeconds) {
        accept(bytes, 0, length, arrivalSeconds);
    }

    @Override
    public long progress() {
        return tally.samples();
    }

    /** {@code arrivalSeconds} is on a monotonic clock; it matters only for a live source. */
    public void accept(byte[] bytes, int offset, int length, double arrivalSeconds) {
        bytesAt = length > 0 ? arrivalSeconds : bytesAt;
        if (decoder != null) {
            arrival = arrivalSeconds;
            crowded = length > LONGEST_READ / 2;
            decoder.accept(bytes, offset, length);
        } else if (length > 0) {
            recogniser.add(bytes, offset, length, arrivalSeconds).ifPresent(this::start);
        }
    }

    @Override
    public ReadingOptions options() {
        return options;
    }

    @Override
    public void sensorChosen() {
        recogniser.forgetSensor();
    }

    @Override
    public DecoderOutput begin(ReadingPlan stated) {
        return start(recogniser.checked(stated));
    }

    /** An event from a receiver of its own. It gets the time of the next sample to come out, and replaces the stream's. */
    public void receive(Event event) {
        if (!(event instanceof GnssFix fix) || !Double.isNaN(fix.groundSpeed()) || fix.hasPosition()) {
            dropOldEvents();
            fromReceiver.acceptAt(event, bytesAt);
        }
    }

    /** They are dated by the board's last bytes before them, which a recording knows too. So none is taken for newer than it is. */
    private void dropOldEvents() {
        if (origin.isLive()) {
            fromReceiver.dropBefore(bytesAt - LONGEST_FIX_WAIT_SECONDS);
        }
    }

    @Override
    public long missing() {
        return tally.missing();
    }

    @Override
    public void onRefused(long datagrams) {
        tally.countRefused(datagrams);
    }

    @Override
    public boolean isRecognised() {
        return decoder != null;
    }

    boolean isTimedByArrival() {
        return evenClock != null;
    }

    /** Whether the sample now coming out has waited in a buffer, and is of the past. */
    boolean isLate() {
        return delay.isLate();
    }

    /** Whether it is too soon to say. */
    boolean mayBeLate() {
        return delay.isUnsure();
    }

    /** Releases before 0.3.0 allowed any board's clock what is now allowed a chip's, and their recordings are read so. */
    void tolerateAnyClock() {
        leastTolerance = PacedClock.CHIP_TOLERANCE;
    }

    /** True seconds for each of the board's. */
    public double clockScale() {
        return delay.scale();
    }

    @Override
    public void finish() {
        if (decoder == null) {
            recogniser.finish().ifPresent(this::start);
        }
        // What a port gave last may be half a line.
        if (decoder != null && !origin.isLive()) {
            decoder.finish();
        }
        if (evenClock != null) {
            evenClock.finish();
        }
        timeline.finish();
        rateWatch.finish();
        fromDecoder.clear();
        recogniser.clear();
        decoder = null;
        evenClock = null;
        retrial = new Retrial(List.of());
    }

    /** The bytes by which this stream was recognised, or all so far if it has not been. */
    void head(Recogniser.Taker taker) {
        recogniser.playBack(taker);
    }

    /** Runs a job during which samples are decoded, and then go nowhere. */
    void quietly(Runnable job) {
        quiet = true;
        job.run();
        quiet = false;
    }

    /** Goes on at an unknown later place in the stream: the format stands, but not what was half read or held back. */
    void skipAhead() {
        if (decoder != null) {
            decoder.skipAhead();
        }
        if (evenClock != null) {
            quietly(evenClock::finish);
        }
        timeline.forget();
        fromDecoder.clear();
    }

    /** The decoder and the even clock are made from the stream's {@link #head}, so that must come first. */
    @Override
    public void transfer(StateTransfer state) {
        if (decoder != null) {
            state.part("decoder", decoder);
        }
        if (evenClock != null) {
            state.part("even clock", evenClock);
        }
        state.part("timeline", timeline);
        state.part("paced clock", paced);
        state.part("backlog", backlog);
        state.part("fix clock", fixClock);
        state.part("from decoder", fromDecoder);
        state.part("from receiver", fromReceiver);
        arrival = state.value("arrival", arrival);
        crowded = state.value("crowded", crowded);
        slots = state.value("slots", slots);
        state.part("rate watch", rateWatch);
        state.part("retrial", retrial);
        bytesAt = state.value("bytes at", bytesAt);
        lastTime = state.value("last time", lastTime);
    }

    private DecoderOutput start(ReadingPlan found) {
        boolean byArrival = found.clock() == ReadingPlan.Clock.COARSE
                || (found.clock() == ReadingPlan.Clock.NONE && origin.isLive());
        boolean even = byArrival && options.hertz() == null;
        evenClock = even
                ? new EvenClock(origin.isLive() ? 1 : LOG_PATIENCE, evened -> timeline.accept(evened, arrival))
                : null;
        boolean simulated = Objects.equals(options.clockScale(), 1.0);
        delay = origin.isLive() && !byArrival && options.hertz() == null && !simulated ? paced : backlog;
        paced.restart();
        paced.tolerate(leastTolerance);
        String description = found.description()
                + (!even
                        ? ""
                        : found.clock() == ReadingPlan.Clock.NONE
                                ? "; timed by arrival"
                                : "; times are coarse, so they are evened out");
        if (!description.equals(tally.reading())) {
            notices.say("reading " + description);
        }
        tally.reading(description);
        rateWatch.begin(found.faster());
        retrial = new Retrial(found.gyroRivals());
        listener.onPlan(found);
        DecoderOutput output = new Decoded(found.clock() == ReadingPlan.Clock.NONE);
        decoder = found.decoder().apply(output);
        recogniser.playBack(this::accept);
        if (!origin.isLive()) {
            recogniser.clear();
        }
        return output;
    }

    private final class Decoded implements DecoderOutput {
        private final boolean untimed;

        Decoded(boolean untimed) {
            this.untimed = untimed;
        }

        @Override
        public void accept(Event event) {
            // A board may go on sending its receiver's last fix.
            if (!origin.isLive() || !(event instanceof GnssFix fix) || fixClock.advances(fix.utc())) {
                fromDecoder.accept(event);
            }
        }

        /** The events since the last sample share this one's fate: if it is skipped, so are they. */
        @Override
        public void sample(ImuSample decoded) {
            ImuSample sample = next.sample.copyFrom(decoded);
            next.events.clear();
            fromDecoder.deliver(next.events);
            Double hertz = options.hertz();
            if (hertz != null || evenClock != null) {
                next.events.forgetTimes();
            }
            if (hertz != null || (untimed && evenClock == null)) {
                sample.time(slots / (hertz != null ? hertz : NOMINAL_HERTZ));
            } else if (untimed) {
                sample.time(arrival);
            }
            if (!retrial.rescale(rescaled.copyFrom(sample)).isPlausible() || !Double.isFinite(sample.time())) {
                if (count(InputFault.BAD_VALUE, 1)) {
                    say("skipped a sample whose time, gyro or accelerometer is missing, NaN or beyond any sensor; "
                            + "if there are many, check --gyro-unit and --accel-unit");
                }
                return;
            }
            slots++;
            if (evenClock != null) {
                evenClock.accept(next);
                return;
            }
            timeline.accept(next, arrival);
        }

        @Override
        public boolean count(InputFault fault, long times) {
            if (fault == InputFault.MALFORMED_ROW || fault == InputFault.BAD_VALUE) {
                slots += slots > 0 ? 1 : 0;
                if (evenClock != null) {
                    evenClock.skip();
                }
            }
            return tally.count(fault, times);
        }

        @Override
        public void say(String line) {
            notices.say(line);
        }

        @Override
        public void mistake(Mistake mistake) {
            if (tally.note(mistake)) {
                notices.say(mistake.words());
            }
        }

        @Override
        public void board(Board board) {
            paced.tolerate(board.chipsClock() ? PacedClock.CHIP_TOLERANCE : leastTolerance);
            listener.onBoard(board);
        }

        @Override
        public void untrimmed() {
            listener.onUntrimmed();
        }
    }

    private final class Timely implements Timeline.Listener {
        @Override
        public void onTimely(SampleWithEvents timely) {
            if (quiet) {
                return;
            }
            ImuSample sample = timely.sample;
            rateWatch.add(sample.time() - lastTime);
            if (retrial.watch(sample)) {
                notices.say(Words.format(
                        "at t=%.2f the motion shows the gyro to be in %s, so it is read so from here on, aligning again; add --gyro-unit %<s to have that from the start",
                        sample.time(), retrial.unit()));
                listener.onGyroUnit(retrial.unit());
            }
            retrial.rescale(sample);
            tally.countSample();
            if (origin.isLive()) {
                delay.update(sample.time(), arrival, crowded);
                // Times that are counted show an outage as a gap only if the count skips it.
                Double rate = options.hertz();
                slots += rate != null ? Math.round(delay.pause() / delay.scale() * rate) : 0;
            }
            dropOldEvents();
            // A receiver's fix is of the present, so it waits for a sample that is. After a break its age is unknown.
            if (Math.abs(sample.time() - lastTime) > Instruments.FRESH_SECONDS) {
                fromReceiver.clear();
            } else if (!delay.isLate()) {
                fromReceiver.forgetTimes();
                fromReceiver.deliver(timely.events);
            }
            timely.events.timeBetween(lastTime, sample.time());
            timely.events.deliver(listener);
            lastTime = sample.time();
            listener.onSample(sample);
        }

        @Override
        public void onBadTime(double time) {
            if (tally.count(InputFault.BAD_TIME, 1)) {
                notices.say(
                        "skipped a sample whose time, " + new Ascii(32).seconds(time) + ", repeats or is out of order");
            }
        }

        @Override
        public void onRestart(double from, double to) {
            if (tally.countRestart()) {
                notices.say("time goes back from " + new Ascii(32).seconds(from) + " to " + new Ascii(32).seconds(to)
                        + ", as after a restart; aligning again");
            }
        }
    }
}
