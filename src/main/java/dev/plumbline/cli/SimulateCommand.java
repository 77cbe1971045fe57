package dev.plumbline.cli;

import dev.plumbline.daemon.Lifetime;
import dev.plumbline.device.serial.BaudSearch;
import dev.plumbline.device.serial.SerialLink;
import dev.plumbline.framing.BoardFrame;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.input.Channel;
import dev.plumbline.input.file.Log;
import dev.plumbline.output.file.AttitudeCsv;
import dev.plumbline.output.file.LogEncoder;
import dev.plumbline.output.file.Output;
import dev.plumbline.output.file.SampleEncoder;
import dev.plumbline.output.file.WireEncoder;
import dev.plumbline.pipeline.clock.Pacer;
import dev.plumbline.simulation.Scenario;
import dev.plumbline.simulation.SimulatedBoard;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.simulation.Trajectory;
import dev.plumbline.support.Ascii;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Words;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "simulate", description = "Write a simulated log with its exact truth, or play a board into a port.")
final class SimulateCommand implements Runnable {
    @Parameters(
            paramLabel = "MOTION",
            arity = "0..1",
            description = "rest, hand, coning, flight (the default) or boat.")
    private Scenario scenario = Scenario.FLIGHT;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write the log here. Default: stdout.")
    private @Nullable Path output;

    @Option(names = "--truth", paramLabel = "FILE", description = "Write the true attitude here, as CSV.")
    private @Nullable Path truth;

    @Option(names = "--port", paramLabel = "PORT", description = "Play into this serial port in real time instead.")
    private @Nullable String port;

    @Option(names = "--baud", paramLabel = "N", description = "The port's baud rate. Default: 115200.")
    private @Nullable String baud;

    @Option(names = "--format", paramLabel = "NAME", description = "csv or wire. Default: csv, and wire for a port.")
    private @Nullable String format;

    @Option(names = "--chip", paramLabel = "CHIP", description = "mpu6050, mpu9250 or icm20948 (the default).")
    private Chip chip = Chip.ICM_20948;

    @Option(
            names = "--errors",
            paramLabel = "KIND",
            description = "stock (as bought), calibrated (the default), or noise (and nothing else).")
    private String errors = "calibrated";

    @Option(names = "--rate", paramLabel = "HZ", description = "Sample rate. Default: 200.")
    private @Nullable String rate;

    @Option(
            names = "--duration",
            paramLabel = "SECONDS",
            description = "Default: enough to show the motion, and no end for a port.")
    private @Nullable String duration;

    @Option(names = "--seed", paramLabel = "N", description = "The same seed gives the same log. Default: 1.")
    private long seed = 1;

    @Mixin
    private ReportingFlags reporting = new ReportingFlags();

    @Override
    public void run() {
        if (port != null && output != null) {
            throw Failure.wrongCall("--port and -o both say where the samples go; choose one");
        }
        if (truth != null && port == null && Log.isSameFile(truth, Objects.requireNonNullElse(output, Path.of("-")))) {
            throw Failure.wrongCall("the log and its truth need different files");
        }
        double hertz = Parse.number("--rate", rate, 1, 32_000, 200);
        double seconds = Parse.number(
                "--duration", duration, 0.01, 1e7, port == null ? scenario.seconds() : Double.POSITIVE_INFINITY);
        SimulatedBoard board = new SimulatedBoard(scenario.trajectory(), simulated(), hertz, seed);
        SampleEncoder encoder = encoder(hertz);
        if (port == null) {
            try (Output log = Output.openLog(output)) {
                play(board, seconds, sample -> {
                    board.deliverEvents(encoder);
                    ByteBuffer bytes = encoder.encode(sample);
                    log.write(bytes);
                    return true;
                });
                log.commit();
            }
            return;
        }
        int bits = Parse.bauds("--baud", baud, BaudSearch.FOR_BOARDS).get(0);
        try (Lifetime lifetime = new Lifetime();
                SerialLink link = SerialLink.open(port, bits)) {
            Pacer pacer = new Pacer(1, lifetime::isStopping);
            play(board, seconds, sample -> {
                board.deliverEvents(encoder);
                pacer.await(sample.time());
                if (!link.write(encoder.encode(sample))) {
                    throw Failure.of(port + " has gone; check the cable");
                }
                return !lifetime.isStopping();
            });
        }
    }

    /** Hands each sample on until the time is up or the taker returns false. */
    private void play(SimulatedBoard board, double seconds, Predicate<ImuSample> taker) {
        AttitudeCsv csv = new AttitudeCsv(reporting.reporting(), false);
        Ascii row = new Ascii(256).add(AttitudeCsv.POSE_COLUMNS).add('\n');
        try (Output poses = truth == null ? null : Output.open(truth)) {
            for (ImuSample sample = board.next();
                    sample.time() < seconds && taker.test(sample);
                    sample = board.next()) {
                if (poses != null) {
                    csv.pose(sample.time(), Quat.of(board.truth()), row);
                    poses.write(row.add('\n'));
                    row.clear();
                }
            }
            if (poses != null) {
                poses.commit();
            }
        }
    }

    private SimulatedChip simulated() {
        return switch (errors) {
            case "stock" -> SimulatedChip.stock(chip, seed);
            case "calibrated" -> SimulatedChip.calibrated(chip, seed);
            case "noise" -> SimulatedChip.perfect(chip);
            default -> throw Failure.wrongCall("--errors is stock, calibrated or noise, not " + Words.quote(errors));
        };
    }

    private SampleEncoder encoder(double hertz) {
        Trajectory motion = scenario.trajectory();
        return switch (Objects.requireNonNullElse(format, port == null ? "csv" : "wire")) {
            case "wire" -> new WireEncoder(BoardFrame.widest(chip, hertz));
            case "csv" ->
                new LogEncoder(Channel.ALL.stream()
                        .filter(channel -> switch (channel) {
                            case MX, MY, MZ -> chip.hasCompass();
                            case AIRSPEED -> !Double.isNaN(motion.airspeed(0));
                            case GROUND_SPEED, TRACK -> motion.hasGnss();
                            case VERTICAL_SPEED, LATITUDE, LONGITUDE, ALTITUDE, PRESSURE, HEADING -> false;
                            default -> true;
                        })
                        .toList());
            default -> throw Failure.wrongCall("--format is csv or wire, not " + Words.quote(String.valueOf(format)));
        };
    }
}
