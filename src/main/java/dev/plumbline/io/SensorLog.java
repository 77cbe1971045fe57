package dev.plumbline.io;

import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.Measurements;
import dev.plumbline.imu.Mounting;
import dev.plumbline.imu.event.AirData;
import dev.plumbline.imu.event.Event;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.imu.event.Pressure;
import dev.plumbline.imu.event.TrueHeading;
import dev.plumbline.input.Origin;
import dev.plumbline.input.ReadingFlag;
import dev.plumbline.input.ReadingOptions;
import dev.plumbline.input.ReadingPlan;
import dev.plumbline.input.SampleSink;
import dev.plumbline.input.Tally;
import dev.plumbline.input.file.Log;
import dev.plumbline.input.file.LogReader;
import dev.plumbline.input.file.Logs;
import dev.plumbline.pipeline.Intake;
import dev.plumbline.pipeline.PipelineSettings;
import dev.plumbline.recording.Replay;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A log in any format that {@code plumbline replay} reads. It is immutable, and making one opens nothing. */
public final class SensorLog {
    private final List<String> names;
    private final ReadingOptions options;
    private final Consumer<String> notices;

    private SensorLog(List<String> names, ReadingOptions options, Consumer<String> notices) {
        this.names = names;
        this.options = options;
        this.notices = notices;
    }

    /** One file or folder; or several files that hold one sensor each. */
    public static SensorLog of(Path first, Path... more) {
        List<String> names = Stream.concat(Stream.of(first), Stream.of(more))
                .map(path -> path.toAbsolutePath().toString())
                .toList();
        return new SensorLog(names, ReadingOptions.NONE, line -> {});
    }

    /**
     * Gives one of the command line's reading flags, without its dashes, such as {@code with("rate", "100")}.
     *
     * @throws IllegalArgumentException for an unknown name or a bad value; the message says what is allowed
     */
    public SensorLog with(String flag, String value) {
        return new SensorLog(names, ReadingFlag.named(flag).set(options, value), notices);
    }

    /** The listener is told, in words, how the log is read and what is skipped. */
    public SensorLog withNotices(Consumer<String> listener) {
        return new SensorLog(names, options, listener);
    }

    /** Where the sensor's axes point by the format's convention, or by the recorder's settings. It reads the log's start. */
    public Mounting mounting() throws IOException {
        Relay relay = new Relay(sample -> {}, new Measurements() {});
        Tally tally = new Tally();
        play(relay, tally, Notices.NONE, () -> tally.samples() == 0);
        return relay.mounting;
    }

    /**
     * Streams the whole log, in constant memory. Each sample is in SI units and the sensor's own axes, and is overwritten
     * after it has been taken. An {@link dev.plumbline.estimation.Estimator} can take both kinds of value.
     *
     * @throws IOException if it cannot be read, or does not say enough; the message names the cause and the cure
     */
    public void read(Consumer<ImuSample> samples, Measurements events) throws IOException {
        play(new Relay(samples, events), new Tally(), notices::accept, () -> true);
    }

    private void play(Relay relay, Tally tally, Notices said, BooleanSupplier carryOn) throws IOException {
        try {
            Log log = Logs.one(names);
            if (log.recordings().isEmpty()) {
                LogReader.feed(
                        log, new Intake(options, Origin.LOG, tally, said, relay), said, done -> carryOn.getAsBoolean());
            } else {
                Replay.run(
                        log,
                        PipelineSettings.DEFAULTS,
                        tally,
                        said,
                        estimate -> {},
                        relay,
                        done -> carryOn.getAsBoolean());
            }
            if (tally.samples() == 0) {
                throw Failure.of(
                        log.name() + " holds nothing usable (" + tally.summary() + "); check its columns and units");
            }
        } catch (Failure failure) {
            throw new IOException(failure.reason(), failure);
        }
    }

    private static final class Relay implements SampleSink {
        private final Consumer<ImuSample> samples;
        private final Measurements events;
        private Mounting mounting = Mounting.FLU;

        Relay(Consumer<ImuSample> samples, Measurements events) {
            this.samples = samples;
            this.events = events;
        }

        @Override
        public void onPlan(ReadingPlan plan) {
            mounting = plan.mounting();
        }

        @Override
        public void accept(Event event) {
            if (event instanceof GnssFix fix) {
                if (fix.hasPosition() || fix.hasAltitude()) {
                    events.position(
                            fix.time(),
                            Math.toDegrees(fix.latitude()),
                            Math.toDegrees(fix.longitude()),
                            fix.hasAltitude() ? fix.altitude() : Double.NaN);
                }
                if (fix.hasVelocity() || fix.hasVerticalSpeed()) {
                    events.velocity(fix.time(), fix.groundSpeed(), Math.toDegrees(fix.track()), fix.verticalSpeed());
                }
            } else if (event instanceof AirData air) {
                events.airspeed(air.time(), air.airspeed());
            } else if (event instanceof Pressure pressure) {
                events.pressure(pressure.time(), pressure.pascals());
            } else if (event instanceof TrueHeading heading) {
                events.heading(heading.time(), Math.toDegrees(heading.radians()));
            }
        }

        @Override
        public void onSample(ImuSample sample) {
            samples.accept(sample);
        }
    }
}
