package dev.plumbline.cli;

import dev.plumbline.analysis.Inspection;
import dev.plumbline.analysis.Survey;
import dev.plumbline.log.Log;
import dev.plumbline.log.Logs;
import dev.plumbline.log.Output;
import dev.plumbline.protocol.ReadingOptions;
import dev.plumbline.support.Notices;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "inspect", description = "Say what a log or board is, how it will be read, and what is wrong with it.")
final class InspectCommand implements Runnable {
    @Parameters(
            paramLabel = "LOG|PORT",
            arity = "1..*",
            description = "A log, a phone's sensor files, or a PORT as for run.")
    private List<String> names = new ArrayList<>();

    @Option(names = "--json", description = "Answer in JSON, for scripts.")
    private boolean json;

    @Option(names = "--duration", paramLabel = "SECONDS", description = "How long to listen to a port. Default: 5.")
    private @Nullable String duration;

    @Option(names = "--baud", paramLabel = "N", description = "A port's baud rate. Default: found by trying.")
    private @Nullable String baud;

    @Mixin
    private ReadingFlags reading = new ReadingFlags();

    @Override
    public void run() {
        ReadingOptions options = reading.options();
        Survey survey = new Survey();
        double seconds = Parse.number("--duration", duration, 1, 3600, 5);
        BooleanSupplier enough = () -> survey.seconds() >= seconds;
        if (Specimens.isPort(names, duration != null)) {
            Terminal.STANDARD_ERROR.say("listening; let the board rest for a moment, then turn it about each axis");
            Specimens.readPort(names.get(0), baud, options, survey.tally(), survey, enough);
        } else {
            Log log = Logs.one(names);
            Specimens.readLog(
                    log,
                    Specimens.withCompass(log, options),
                    survey.tally(),
                    Notices.NONE,
                    survey,
                    survey::seconds,
                    enough);
        }
        Inspection inspection = new Inspection(survey, options.hertz() != null);
        Output.print(json ? inspection.json() + "\n" : inspection.text());
    }
}
