package dev.plumbline.daemon;

import dev.plumbline.recording.RecordedFlight;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.file.PathUtils;

/**
 * Makes a flight's report or export by running Plumbline again, at the lowest priority and one at a time. In a process of
 * its own it can neither delay the attitude nor fill the daemon's memory.
 */
final class FlightWorks {
    /** What to do with a file before it is deleted. */
    interface Taker {
        void take(Path file) throws IOException;
    }

    private static final int MOST_WAIT_SECONDS = 120;

    private final Semaphore turn = new Semaphore(1, true);

    /** {@code ending} is html, csv, gpx or kml; or json for the report's first facts. */
    void make(Path folder, RecordedFlight flight, String ending, Taker taker) throws IOException {
        Path work = Files.createTempDirectory("plumbline-");
        try {
            Path file = work.resolve("flight." + ending);
            List<String> command = new ArrayList<>(
                    Files.isExecutable(Path.of("/usr/bin/nice")) ? List.of("/usr/bin/nice", "-n", "19") : List.of());
            command.addAll(List.of(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "-XX:+UseSerialGC",
                    "-XX:-UsePerfData",
                    "-Xmx160m"));
            command.addAll(List.of(
                    "-cp",
                    System.getProperty("java.class.path"),
                    "dev.plumbline.cli.Main",
                    ending.matches("html|json") ? "report" : "replay"));
            command.addAll(
                    List.of(folder.toAbsolutePath().toString(), "--flight", flight.name(), "-o", file.toString()));
            runInTurn(command);
            taker.take(file);
        } finally {
            PathUtils.deleteDirectory(work);
        }
    }

    private void runInTurn(List<String> command) {
        try {
            if (!turn.tryAcquire(MOST_WAIT_SECONDS, TimeUnit.SECONDS)) {
                throw Failure.of("another flight is still being worked on; try again in a few minutes");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Failure.of("Plumbline is stopping");
        }
        try {
            Programs.run(command);
        } finally {
            turn.release();
        }
    }
}
