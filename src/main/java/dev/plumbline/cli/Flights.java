package dev.plumbline.cli;

import dev.plumbline.input.Tally;
import dev.plumbline.input.file.Log;
import dev.plumbline.recording.RecordedFlight;
import dev.plumbline.support.Failure;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Doing one job for each flight of a folder of recordings. */
final class Flights {
    private Flights() {}

    /** Whether an output is an ordinary file, so that others can be named after it. */
    static boolean isFile(@Nullable Path output) {
        return output != null
                && !output.toString().equals(Log.STANDARD_INPUT)
                && !output.startsWith("/dev")
                && (Files.isRegularFile(output) || !Files.exists(output));
    }

    /**
     * One flight's failure does not stop the rest. A daemon that ran without its board leaves a flight with no samples,
     * which is mentioned, but fails the whole job only if no other flight succeeds.
     *
     * @param job takes a flight, and the tally to count its samples in
     * @return the exit status
     */
    static int each(List<RecordedFlight> flights, BiConsumer<RecordedFlight, Tally> job) {
        int status = 0;
        boolean any = false;
        for (RecordedFlight recorded : flights) {
            Tally tally = new Tally();
            try {
                job.accept(recorded, tally);
                any = true;
            } catch (Failure failure) {
                int failed = Main.failed(failure);
                status = isEmpty(failure, tally) ? status : Math.max(status, failed);
            }
        }
        return any ? status : Math.max(1, status);
    }

    private static boolean isEmpty(Failure failure, Tally tally) {
        return tally.samples() == 0 && failure.reason().contains("nothing usable");
    }
}
