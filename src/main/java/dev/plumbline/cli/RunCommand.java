package dev.plumbline.cli;

import dev.plumbline.calibration.Profile;
import dev.plumbline.calibration.TomlFile;
import dev.plumbline.daemon.Daemon;
import dev.plumbline.daemon.FolderLocks;
import dev.plumbline.daemon.HttpSettings;
import dev.plumbline.daemon.Instance;
import dev.plumbline.daemon.LiveSettings;
import dev.plumbline.daemon.OutputSettings;
import dev.plumbline.device.Link;
import dev.plumbline.device.Sources;
import dev.plumbline.device.serial.BaudSearch;
import dev.plumbline.output.file.LiveCsv;
import dev.plumbline.pipeline.PipelineSettings;
import dev.plumbline.recording.StateFolder;
import dev.plumbline.support.Failure;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "run", description = "Read a board and send its attitude to displays.")
final class RunCommand implements Runnable {
    private static final double USUAL_RECORD_MEGABYTES = 1000;

    @Parameters(
            paramLabel = "PORT",
            arity = "0..1",
            description =
                    "A serial port, such as /dev/ttyUSB0 or COM3, or auto; /dev/i2c-1; tcp://HOST:PORT; udp://[HOST]:PORT[?from=ADDRESS]; a FIFO, or - for standard input.")
    private @Nullable String port;

    @Option(names = "--config", paramLabel = "FILE", description = "TOML whose keys are these flags. Flags win.")
    private @Nullable Path config;

    @Option(names = "--check", description = "Check the flags and the configuration, open nothing, and exit.")
    private boolean check;

    @Option(names = "--baud", paramLabel = "N", description = "Baud rate. Default: found by trying.")
    private @Nullable String baud;

    @Option(names = "--no-wait", description = "Fail if the port is missing at the start, instead of waiting for it.")
    private boolean noWait;

    @Option(
            names = "--gnss",
            paramLabel = "PORT|URL",
            description =
                    "A GNSS receiver: a second serial port, or auto; gpsd://[HOST][:PORT], or NMEA from tcp://HOST[:PORT] or udp://[HOST][:PORT].")
    private @Nullable String gnss;

    @Option(names = "--gnss-baud", paramLabel = "N", description = "That port's baud rate. Default: found by trying.")
    private @Nullable String gnssBaud;

    @Option(names = "--record", paramLabel = "DIR", description = "Keep the raw input here, for an exact replay.")
    private @Nullable Path record;

    @Option(
            names = "--record-limit",
            paramLabel = "MB",
            description = "The most that recordings may take. Default: 1000.")
    private @Nullable String recordLimit;

    @Option(names = "--state", paramLabel = "DIR", description = "Keep what is learned here, for the next start.")
    private @Nullable Path state;

    @Option(names = "--output", paramLabel = "FILE|-", description = "Write the attitude as CSV too, as it comes.")
    private @Nullable Path output;

    @Mixin
    private OutputFlags outputs = new OutputFlags();

    @Mixin
    private EstimatingFlags estimating = new EstimatingFlags();

    @Mixin
    private ReadingFlags reading = new ReadingFlags();

    @CommandLine.Spec
    private CommandLine.Model.@Nullable CommandSpec spec;

    @Override
    public void run() {
        Configuration configuration = Configuration.read(config, Objects.requireNonNull(spec));
        RunCommand whole = config == null ? this : configuration.apply(new RunCommand(), RunCommand::validate);
        whole.validate();
        if (check) {
            Terminal.STANDARD_ERROR.say("the settings are good");
            return;
        }
        try (FolderLocks locks = new FolderLocks()) {
            locks.claim("--state", whole.state);
            locks.claim("--record", whole.record);
            whole.start(new PageSettings(configuration, whole, Terminal.STANDARD_ERROR));
        }
    }

    void validate() {
        outputSettings();
        daemon(null);
        if (gnss != null) {
            Sources.receiver(gnss, new Sources.Serial(gnssBauds()));
        }
        // A running daemon says these and carries on, since a failing folder must not stop the attitude.
        if (check) {
            requireFolder("--record", record);
            requireFolder("--state", state);
        }
    }

    OutputSettings outputSettings() {
        return outputs.settings(HttpSettings.DEFAULT, List.of());
    }

    @Nullable
    Path stateFolder() {
        return state;
    }

    /** Where recordings are, or would be if the page switched them on. */
    @Nullable
    Path flightsFolder() {
        return record != null || state == null ? record : state.resolve("recordings");
    }

    private String port() {
        if (port == null) {
            throw Failure.wrongCall(
                    "name the PORT, or auto, here or as 'port' in the configuration; see 'plumbline ports'");
        }
        return port;
    }

    Daemon daemon(@Nullable Path flights) {
        // Each keeps off the other's port, whether that was named or has been found.
        Set<String> boards = new ConcurrentSkipListSet<>(Set.of(port()));
        Set<String> receivers = new ConcurrentSkipListSet<>(gnss == null ? Set.of() : Set.of(gnss));
        return new Daemon(
                Sources.board(
                        port(),
                        new Sources.Serial(Parse.bauds("--baud", baud, BaudSearch.FOR_BOARDS), receivers, boards)),
                estimating.settings(reading.options()),
                gnss,
                new Sources.Serial(gnssBauds(), boards, receivers),
                record,
                flights,
                (long) (1e6 * Parse.number("--record-limit", recordLimit, 1, 1e6, USUAL_RECORD_MEGABYTES)));
    }

    private List<Integer> gnssBauds() {
        return Parse.bauds("--gnss-baud", gnssBaud, BaudSearch.FOR_GNSS);
    }

    private void start(LiveSettings changes) {
        Terminal terminal = Terminal.STANDARD_ERROR;
        Daemon daemon = changes.inForce().daemon();
        PipelineSettings settings = daemon.settings();
        StateFolder folder = state == null ? null : new StateFolder(state, terminal);
        Path profileFile = estimating.calibrationFile();
        if (folder != null && profileFile == null) {
            profileFile = folder.profileFile();
            settings =
                    Files.exists(profileFile) ? settings.withProfile(Profile.of(TomlFile.read(profileFile))) : settings;
        }
        OutputSettings given = outputSettings();
        estimating.refuseOverwrite(output);
        // A source that is not there yet is waited for. One that is there and cannot be used needs the user.
        Link first = noWait || !daemon.source().mayComeLater() ? daemon.source().open(terminal) : null;
        LiveSession.run(
                new Instance(port(), settings, () -> "", Instance.Kind.BOARD, profileFile, changes),
                new OutputSettings(changes.inForce().targets(), given.discovery(), given.http(), given.reporting()),
                1,
                (live, lifetime) -> {
                    try (LiveCsv rows = output == null ? null : new LiveCsv(output, given.reporting(), terminal)) {
                        daemon.run(
                                first, changes, folder, rows == null ? estimate -> {} : rows, live, lifetime, terminal);
                    }
                });
    }

    private static void requireFolder(String flag, @Nullable Path folder) {
        for (Path path = folder; path != null; path = path.getParent()) {
            if (Files.exists(path) && !Files.isDirectory(path)) {
                throw Failure.wrongCall(flag + " needs a folder, and " + path + " is a file; name another");
            }
        }
    }
}
