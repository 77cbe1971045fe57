package dev.plumbline.cli;

import dev.plumbline.daemon.GnssReader;
import dev.plumbline.daemon.LiveFeed;
import dev.plumbline.daemon.PortReader;
import dev.plumbline.daemon.Subject;
import dev.plumbline.pipeline.Pipeline;
import dev.plumbline.pipeline.Source;
import dev.plumbline.serial.BaudSearch;
import dev.plumbline.serial.PortInfo;
import dev.plumbline.serial.PortLocator;
import dev.plumbline.serial.SerialLink;
import dev.plumbline.settings.GnssSettings;
import dev.plumbline.settings.HttpSettings;
import dev.plumbline.settings.OutputSettings;
import dev.plumbline.settings.PipelineSettings;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "run", description = "Read a board on a serial port and send its attitude to displays.")
final class RunCommand implements Runnable {
    @Parameters(paramLabel = "PORT", description = "The serial port, such as /dev/ttyUSB0 or COM3, or auto.")
    private String port = "";

    @Option(names = "--baud", paramLabel = "N", description = "Baud rate. Default: found by trying.")
    private @Nullable String baud;

    @Option(
            names = "--gnss",
            paramLabel = "PORT|URL",
            description = "NMEA from a second port, or from udp://[HOST][:PORT].")
    private @Nullable GnssSettings gnss;

    @Option(names = "--gnss-baud", paramLabel = "N", description = "That port's baud rate. Default: found by trying.")
    private @Nullable String gnssBaud;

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
        List<Integer> bauds = Parse.bauds("--baud", baud, BaudSearch.FOR_BOARDS);
        List<Integer> gnssBauds = Parse.bauds("--gnss-baud", gnssBaud, BaudSearch.FOR_GNSS);
        PortLocator locator = new PortLocator(port, gnss == null ? Set.of() : Set.of(gnss.name()), PortInfo::list);
        SerialLink first = SerialLink.open(locator.next(), bauds.get(0));
        LiveSession.run(new Subject(port, settings, () -> "", true, estimating.calibrationFile()), outputSettings, 1, (live, lifetime) -> {
            Pipeline pipeline = new Pipeline(settings, Source.LIVE, live.tally(), terminal, live.sink());
            try (GnssReader fixes =
                    gnss == null ? null : new GnssReader(gnss, gnssBauds, lifetime::isStopping, terminal)) {
                new PortReader(locator, bauds, lifetime::isStopping, terminal)
                        .run(first, new LiveFeed(pipeline, live.controls(), fixes));
            }
            terminal.say(live.tally().summary());
        });
    }
}
