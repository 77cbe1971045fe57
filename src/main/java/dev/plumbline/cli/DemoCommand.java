package dev.plumbline.cli;

import dev.plumbline.daemon.HttpSettings;
import dev.plumbline.daemon.Instance;
import dev.plumbline.daemon.LiveFeed;
import dev.plumbline.device.ByteSink;
import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.Motion;
import dev.plumbline.framing.BoardFrame;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.event.Pressure;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.input.Origin;
import dev.plumbline.output.TargetSettings;
import dev.plumbline.output.file.WireEncoder;
import dev.plumbline.pipeline.Pipeline;
import dev.plumbline.pipeline.PipelineSettings;
import dev.plumbline.pipeline.clock.Pacer;
import dev.plumbline.simulation.Flight;
import dev.plumbline.simulation.SimulatedBoard;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.simulation.SimulatedPlace;
import dev.plumbline.simulation.TestPattern;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "demo", description = "Fly a simulated board through the real decoder. Needs no hardware.")
final class DemoCommand implements Runnable {
    private static final double HERTZ = 200;
    private static final long SEED = 1;

    @Option(names = "--pattern", description = "Step through labelled poses instead, to check a display's signs.")
    private boolean pattern;

    @Option(names = "--duration", paramLabel = "SECONDS", description = "Stop after this much flight. Default: never.")
    private @Nullable String duration;

    @Option(names = "--speed", paramLabel = "X", description = "Run X times as fast as real time.")
    private @Nullable String speed;

    @Mixin
    private OutputFlags outputs = new OutputFlags();

    private volatile String note = "";

    @Override
    public void run() {
        Terminal terminal = Terminal.STANDARD_ERROR;
        double seconds = Parse.number("--duration", duration, 0.1, 1e7, Double.POSITIVE_INFINITY);
        double pace = Parse.number("--speed", speed, 0.01, 10_000, 1);
        List<TargetSettings> loopback =
                List.of(TargetSettings.parse("json://127.0.0.1"), TargetSettings.parse("gdl90://127.0.0.1"));
        EstimatorSettings estimator = EstimatorSettings.defaults()
                .withMotion(pattern ? Motion.FREE : Motion.AIRCRAFT)
                .withDeclinationRadians(0);
        Flight flight = Flight.circuit();
        TestPattern poses = new TestPattern();
        SimulatedBoard board = pattern
                ? new SimulatedBoard(poses, SimulatedChip.perfect(Chip.ICM_20948), HERTZ, SEED)
                : new SimulatedBoard(flight, SimulatedChip.calibrated(Chip.ICM_20948, SEED), HERTZ, SEED);
        PipelineSettings settings = PipelineSettings.DEFAULTS.withEstimator(estimator);
        Instance instance =
                new Instance("a simulated board", settings, () -> note, Instance.Kind.SIMULATION, null, null);

        LiveSession.run(instance, outputs.settings(HttpSettings.DEFAULT, loopback), pace, (live, lifetime) -> {
            WireEncoder encoder = new WireEncoder(BoardFrame.widest(board.chip(), HERTZ));
            Pipeline pipeline = new Pipeline(settings, Origin.LOG, live.tally(), terminal, live.sink());
            ByteSink feed = new LiveFeed(pipeline, live);
            SimulatedPlace place = new SimulatedPlace(flight, SEED);
            Pressure pressure = new Pressure();
            byte[] bytes = new byte[256];
            Pacer pacer = new Pacer(pace, lifetime::isStopping);
            for (ImuSample sample = board.next();
                    sample.time() < seconds && !lifetime.isStopping();
                    sample = board.next()) {
                pacer.await(sample.time());
                String now = pattern ? "Test pattern: " + poses.label(sample.time()) : "Simulated flight";
                if (!now.equals(note)) {
                    note = now;
                    terminal.say(pattern ? now : "simulating a take-off, long turns and a loop; Ctrl-C stops it");
                }
                if (!pattern && place.moveTo(sample.time())) {
                    pipeline.receive(place.fix());
                    encoder.accept(pressure.set(sample.time(), place.pascals()));
                }
                board.deliverEvents(encoder);
                ByteBuffer frames = encoder.encode(sample);
                frames.get(bytes, 0, frames.limit());
                feed.accept(bytes, frames.limit(), 0);
            }
        });
    }
}
