package dev.plumbline.cli;

import dev.plumbline.analysis.Survey;
import dev.plumbline.daemon.PortReader;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.log.Log;
import dev.plumbline.pipeline.Intake;
import dev.plumbline.pipeline.Replay;
import dev.plumbline.pipeline.Source;
import dev.plumbline.pipeline.Tally;
import dev.plumbline.protocol.ReadingOptions;
import dev.plumbline.serial.BaudSearch;
import dev.plumbline.serial.PortInfo;
import dev.plumbline.serial.PortLocator;
import dev.plumbline.serial.SerialLink;
import dev.plumbline.settings.PipelineSettings;
import dev.plumbline.support.Notices;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Reads a log, or listens to a port, for commands that examine the samples themselves. */
final class Specimens {
    private static final Unit AK_COUNTS = Unit.mag("counts:6.6667");

    private Specimens() {}

    static boolean isPort(List<String> names) {
        return names.size() == 1 && SerialLink.looksLikePort(names.get(0));
    }

    /** A compass in unknown counts can still be examined, so it is taken to be the usual chip, and the user is told. */
    static ReadingOptions withCompass(Log log, ReadingOptions options) {
        if (options.magUnit() != null
                || !log.recordings().isEmpty()
                || !log.paths().stream().anyMatch(path -> Files.isRegularFile(path) || Files.isDirectory(path))) {
            return options;
        }
        Survey glance = new Survey();
        Intake intake = new Intake(options, Source.SPECIMEN, glance.tally(), Notices.NONE, glance);
        Replay.feed(log, intake, Notices.NONE, done -> !intake.isRecognised());
        if (!glance.hasUnscaledCompass()) {
            return options;
        }
        Terminal.STANDARD_ERROR.say("the magnetometer's unit is not known; assuming --mag-unit " + AK_COUNTS
                + ", as on an ICM-20948 or MPU-9250");
        return options.withMagUnit(AK_COUNTS);
    }

    static void readLog(Log log, ReadingOptions options, Tally tally, Notices notices, Intake.Listener listener) {
        if (!log.recordings().isEmpty()) {
            Replay.run(log, PipelineSettings.DEFAULTS, tally, notices, estimate -> {}, listener, done -> true);
            return;
        }
        Notices about = notices.about(log.name());
        Replay.feed(log, new Intake(options, Source.SPECIMEN, tally, about, listener), about, done -> {
            Terminal.STANDARD_ERROR.progress(done, tally.samples());
            return true;
        });
        Terminal.STANDARD_ERROR.clear();
    }

    /** Until {@code done}, or until the board has been silent for too long to be coming. */
    static void readPort(
            String port,
            @Nullable String baud,
            ReadingOptions options,
            Tally tally,
            Intake.Listener listener,
            BooleanSupplier done) {
        Terminal terminal = Terminal.STANDARD_ERROR;
        List<Integer> bauds = Parse.bauds("--baud", baud, BaudSearch.FOR_BOARDS);
        PortLocator locator = new PortLocator(port, Set.of(), PortInfo::list);
        Patience patience = new Patience(tally);
        new PortReader(locator, bauds, () -> done.getAsBoolean() || patience.isOver(), terminal)
                .run(
                        SerialLink.open(locator.next(), bauds.get(0)),
                        new Intake(options, Source.LIVE_SPECIMEN, tally, terminal, listener));
        terminal.clear();
    }

    private static final class Patience {
        /** The first sample may have to wait for every baud rate to be tried. */
        private static final Duration FIRST = Duration.ofSeconds(17);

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
