package dev.plumbline.cli;

import dev.plumbline.daemon.PortReader;
import dev.plumbline.daemon.Subject;
import dev.plumbline.pipeline.Pipeline;
import dev.plumbline.serial.SerialLink;
import dev.plumbline.settings.HttpSettings;
import dev.plumbline.settings.OutputSettings;
import dev.plumbline.settings.PipelineSettings;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "run", description = "Read a board on a serial port and send its attitude to displays.")
final class RunCommand implements Runnable {
    @Parameters(paramLabel = "PORT", description = "The serial port, such as /dev/ttyUSB0 or COM3.")
    private String port = "";

    @Option(names = "--baud", paramLabel = "N", description = "Baud rate. Default: 115200.")
    private @Nullable String baud;

    @Mixin
    private OutputFlags outputs = new OutputFlags();

    @Mixin
    private EstimatingFlags estimating = new EstimatingFlags();

    @Mixin
    private ReadingFlags reading = new ReadingFlags();

    @Override
    public void run() {
        Terminal terminal = Terminal.STANDARD_ERROR;
        PipelineSettings settings = estimating.settings(reading.options());
        OutputSettings outputSettings = outputs.settings(HttpSettings.DEFAULT, List.of());
        int rate = (int) Parse.number("--baud", baud, 300, 12_000_000, SerialLink.DEFAULT_BAUD);
        SerialLink link = SerialLink.open(port, rate);
        LiveSession.run(new Subject(port, settings.estimator()), outputSettings, 1, (live, lifetime) -> {
            terminal.say("opened " + port + " at " + rate + " baud");
            new PortReader(port, rate, lifetime, terminal)
                    .run(link, new Pipeline(settings, true, live.tally(), terminal, live.sink()));
            terminal.say(live.tally().summary());
        });
    }
}
