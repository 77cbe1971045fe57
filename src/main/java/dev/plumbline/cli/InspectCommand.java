package dev.plumbline.cli;

import dev.plumbline.analysis.Inspection;
import dev.plumbline.analysis.Survey;
import dev.plumbline.input.ReadingOptions;
import dev.plumbline.input.file.Log;
import dev.plumbline.input.file.Study;
import dev.plumbline.output.file.Output;
import dev.plumbline.support.Failure;
import dev.plumbline.support.JsonText;
import dev.plumbline.support.Notices;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "inspect", description = "Say what a log or board is, how it will be read, and what is wrong with it.")
final class InspectCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "LOG|PORT",
            arity = "1..*",
            description = "Logs, folders of them, a phone's sensor files, or a PORT as for run.")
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
    public Integer call() {
        ReadingOptions options = reading.options();
        double seconds = Parse.number("--duration", duration, 1, 3600, 5);
        if (RawInput.isPort(names, duration != null)) {
            return print(listen(options, seconds));
        }
        List<Log> logs = Study.of(names, Terminal.STANDARD_ERROR).stream()
                .map(Study.Entry::log)
                .toList();
        return logs.size() == 1 ? print(read(logs.get(0), options, seconds)) : printEach(logs, options, seconds);
    }

    private Inspection listen(ReadingOptions options, double seconds) {
        Survey survey = new Survey();
        Terminal.STANDARD_ERROR.say("listening; let the board rest for a moment, then turn it about each axis");
        RawInput.readPort(names.get(0), baud, options, survey.tally(), survey, () -> survey.seconds() >= seconds);
        return new Inspection(survey, options.hertz() != null);
    }

    private static Inspection read(Log log, ReadingOptions options, double seconds) {
        Survey survey = new Survey();
        RawInput.readLog(
                log,
                RawInput.withCompass(log, options),
                survey.tally(),
                Notices.NONE,
                survey,
                survey::seconds,
                () -> survey.seconds() >= seconds);
        return new Inspection(survey, options.hertz() != null);
    }

    private int print(Inspection inspection) {
        Output.print(json ? inspection.json() + "\n" : inspection.text());
        return 0;
    }

    /** One log that cannot be read does not stop the rest. Returns the exit status. */
    private int printEach(List<Log> logs, ReadingOptions options, double seconds) {
        List<Map<String, Object>> answers = new ArrayList<>();
        int status = 0;
        for (Log log : logs) {
            Map<String, Object> answer = JsonText.object("log", log.name());
            answers.add(answer);
            try {
                Inspection inspection = read(log, options, seconds);
                answer.putAll(inspection.fields());
                if (!json) {
                    Output.print("== " + log.name().replaceAll("\\p{C}", "?") + "\n" + inspection.text() + "\n");
                }
            } catch (Failure failure) {
                answer.put("error", failure.reason());
                status = Math.max(status, Main.failed(failure.about(log.name())));
            }
        }
        if (json) {
            Output.print(JsonText.of(answers) + "\n");
        }
        return status;
    }
}
