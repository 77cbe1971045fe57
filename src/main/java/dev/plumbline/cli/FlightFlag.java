package dev.plumbline.cli;

import dev.plumbline.input.file.Log;
import dev.plumbline.pipeline.PipelineSettings;
import dev.plumbline.recording.RecordedFlight;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Words;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which flight of a folder of recordings to take. */
final class FlightFlag {
    @Option(
            names = "--flight",
            paramLabel = "N|NAME|last",
            description =
                    "One flight of a folder of recordings; the oldest is 1, and a name is as in its files. Default: each of them.")
    private @Nullable String flight;

    /** The one that the flag names, or else all. */
    List<RecordedFlight> chosen(Log log, PipelineSettings settings) {
        List<RecordedFlight> all = RecordedFlight.of(log, settings);
        if (flight == null) {
            return all;
        }
        Optional<RecordedFlight> named =
                all.stream().filter(recorded -> recorded.name().equals(flight)).findFirst();
        if (named.isPresent()) {
            return List.of(named.get());
        }
        int number = flight.equals("last") ? all.size() : flight.matches("\\d{1,9}") ? Integer.parseInt(flight) : 0;
        if (number < 1 || number > all.size()) {
            throw Failure.wrongCall(log.name() + " holds " + Words.count(all.size(), "flight") + ", and none is "
                    + Words.quote(flight) + "; " + cure(all));
        }
        return List.of(all.get(number - 1));
    }

    /** For a job that cannot be done for several. */
    RecordedFlight one(Log log, PipelineSettings settings) {
        List<RecordedFlight> chosen = chosen(log, settings);
        if (chosen.size() > 1) {
            throw Failure.wrongCall(
                    log.name() + " holds " + chosen.size() + " flights, and this takes one; " + cure(chosen));
        }
        return chosen.get(0);
    }

    /** For a pipe or a display, which can only take several flights one after another. */
    Log joined(Log log, PipelineSettings settings) {
        List<RecordedFlight> chosen = chosen(log, settings);
        if (chosen.size() == 1) {
            return chosen.get(0).log();
        }
        Terminal.STANDARD_ERROR.say(log.name() + " holds " + chosen.size() + " flights, which follow one another here,"
                + " each with its own t; -o FILE splits them, and --flight N picks one");
        return log;
    }

    private static String cure(List<RecordedFlight> all) {
        return "give --flight a number from 1 to " + all.size() + ", or last";
    }
}
