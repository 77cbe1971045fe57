package dev.plumbline.cli;

import dev.plumbline.analysis.Survey;
import dev.plumbline.device.Source;
import dev.plumbline.device.SourceReader;
import dev.plumbline.device.Sources;
import dev.plumbline.device.serial.BaudSearch;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.Origin;
import dev.plumbline.input.ReadingOptions;
import dev.plumbline.input.SampleSink;
import dev.plumbline.input.Tally;
import dev.plumbline.input.file.Log;
import dev.plumbline.input.file.LogReader;
import dev.plumbline.pipeline.Intake;
import dev.plumbline.pipeline.PipelineSettings;
import dev.plumbline.recording.Replay;
import dev.plumbline.support.Notices;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/** Reads a log, or listens to a port, for commands that examine the samples themselves. */
final class RawInput {
    private static final Unit AK_COUNTS = Unit.mag("counts:6.6667");

    private RawInput() {}

    /** A pipe is read as a log, unless it is given a duration. */
    static boolean isPort(List<String> names, boolean hasDuration) {
        return names.size() == 1 && (Sources.isBoard(names.get(0)) || (hasDuration && Sources.isPipe(names.get(0))));
    }

    /** A compass in unknown counts can still be examined, so it is taken to be the usual chip, and the user is told. */
    static ReadingOptions withCompass(Log log, ReadingOptions options) {
        if (options.magUnit() != null
                || !log.recordings().isEmpty()
                || !log.paths().stream().anyMatch(path -> Files.isRegularFile(path) || Files.isDirectory(path))) {
            return options;
        }
        Survey glance = new Survey();
        Intake intake = new Intake(options, Origin.INSPECTION, glance.tally(), Notices.NONE, glance);
        LogReader.feed(log, intake, Notices.NONE, done -> !intake.isRecognised());
        if (!glance.hasUnscaledCompass()) {
            return options;
        }
        Terminal.STANDARD_ERROR.say("the magnetometer's unit is not known; assuming --mag-unit " + AK_COUNTS
                + ", as on an ICM-20948 or MPU-9250");
        return options.withMagUnit(AK_COUNTS);
    }

    /** To its end. A pipe that proves to be a live board has none, and is read until {@code enough}. */
    static void readLog(
            Log log,
            ReadingOptions options,
            Tally tally,
            Notices notices,
            SampleSink listener,
            DoubleSupplier seconds,
            BooleanSupplier enough) {
        if (!log.recordings().isEmpty()) {
            Replay.run(log, PipelineSettings.DEFAULTS, tally, notices, estimate -> {}, listener, done -> true);
            return;
        }
        Notices about = notices.about(log.name());
        Pace pace = new Pace(seconds);
        LogReader.feed(log, new Intake(options, Origin.INSPECTION, tally, about, listener), about, done -> {
            Terminal.STANDARD_ERROR.progress(done, tally.samples());
            return !(Double.isNaN(done) && pace.isLive() && enough.getAsBoolean());
        });
        Terminal.STANDARD_ERROR.clear();
    }

    /** Until {@code done}, or until the board has been silent for too long to be coming. */
    static void readPort(
            String port,
            @Nullable String baud,
            ReadingOptions options,
            Tally tally,
            SampleSink listener,
            BooleanSupplier done) {
        Terminal terminal = Terminal.STANDARD_ERROR;
        Source source = Sources.board(port, new Sources.Serial(Parse.bauds("--baud", baud, BaudSearch.FOR_BOARDS)));
        Patience patience = new Patience(tally);
        Intake intake = new Intake(options, Origin.LIVE_INSPECTION, tally, terminal, listener);
        new SourceReader(source, intake, () -> done.getAsBoolean() || patience.isOver(), terminal)
                .run(source.open(terminal));
        terminal.clear();
    }

    /** Tells a board, whose samples come at the pace of their own times, from a log, which comes as fast as it can. */
    private static final class Pace {
        private static final double TRIAL_SECONDS = 2;

        private final DoubleSupplier seconds;
        private long since = System.nanoTime();
        private double before;
        private boolean live;

        Pace(DoubleSupplier seconds) {
            this.seconds = seconds;
        }

        boolean isLive() {
            double waited = (System.nanoTime() - since) / 1e9;
            if (!live && waited > TRIAL_SECONDS) {
                live = Math.abs((seconds.getAsDouble() - before) / waited - 1) < 0.2;
                since = System.nanoTime();
                before = seconds.getAsDouble();
                if (live) {
                    Terminal.STANDARD_ERROR.say("the pipe is a live board, so it is read only until there is enough");
                }
            }
            return live;
        }
    }

    private static final class Patience {
        /** The first sample may have to wait for every baud rate to be tried. */
        private static final Duration FIRST = Duration.ofSeconds(21);

        private static final Duration LATER = Duration.ofSeconds(4);

        private final Tally tally;
        private long samples;
        private long since = System.nanoTime();

        Patience(Tally tally) {
            this.tally = tally;
        }

        boolean isOver() {
            since = tally.samples() == samples ? since : System.nanoTime();
            samples = tally.samples();
            return System.nanoTime() - since > (samples == 0 ? FIRST : LATER).toNanos();
        }
    }
}
