package dev.plumbline.daemon;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.plumbline.daemon.web.Reply;
import dev.plumbline.input.file.Log;
import dev.plumbline.pipeline.PipelineSettings;
import dev.plumbline.recording.RecordedFlight;
import dev.plumbline.support.Failure;
import dev.plumbline.support.JsonText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** {@code /api/flights}: lists the recorder's flights. {@code NAME.html}, {@code .csv}, {@code .gpx}, {@code .kml} or {@code .zip} below it gets one, and deleting {@code NAME} removes it. */
final class FlightsRoute implements HttpHandler {
    private static final Pattern FILE = Pattern.compile("/api/flights/([\\w-]+)(?:\\.(html|csv|gpx|kml|zip))?");

    /** Each of these holds one of the server's threads. */
    private final Semaphore requests = new Semaphore(4);

    /** A flight's first facts, as they were when its files had that size. */
    private record Brief(long bytes, Map<String, String> facts) {}

    private final LiveSettings settings;
    private final FlightWorks works = new FlightWorks();
    private final Map<String, Brief> briefs = new ConcurrentHashMap<>();
    private final AtomicBoolean briefing = new AtomicBoolean();

    FlightsRoute(LiveSettings settings) {
        this.settings = settings;
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        if (!requests.tryAcquire()) {
            Reply.text(exchange, 503, "Other flights are being worked on. Try again when they have come.");
            return;
        }
        try {
            answer(exchange, settings.inForce().daemon());
        } catch (Failure failure) {
            Reply.text(exchange, 409, failure.reason());
        } finally {
            requests.release();
        }
    }

    private void answer(HttpExchange exchange, Daemon daemon) throws IOException {
        Path folder = daemon.flights();
        Log log = folder == null || !Files.isDirectory(folder) ? null : Log.file(folder.toString());
        List<RecordedFlight> flights = log == null || log.recordings().isEmpty()
                ? List.of()
                : RecordedFlight.of(log, PipelineSettings.DEFAULTS);
        Predicate<RecordedFlight> isOpen = flight -> daemon.recordings() != null && flight.number() == flights.size();
        String method = exchange.getRequestMethod();
        String path = String.valueOf(exchange.getRequestURI().getPath());
        Matcher file = FILE.matcher(path);
        RecordedFlight named = flights.stream()
                .filter(flight -> file.matches() && flight.name().equals(file.group(1)))
                .findFirst()
                .orElse(null);
        if (method.equals("GET") && path.equals("/api/flights")) {
            briefs.keySet().retainAll(flights.stream().map(RecordedFlight::name).toList());
            List<RecordedFlight> newestFirst = flights.stream()
                    .sorted(Comparator.comparing(flight -> -flight.number()))
                    .toList();
            if (folder != null) {
                brief(folder, newestFirst.stream().filter(isOpen.negate()).toList());
            }
            Reply.send(
                    exchange,
                    200,
                    Reply.JSON,
                    JsonText.of(Map.of(
                                    "flights",
                                    newestFirst.stream()
                                            .map(flight -> describe(flight, isOpen.test(flight)))
                                            .toList()))
                            + "\n");
        } else if (named == null
                || folder == null
                || method.equals("PUT")
                || method.equals("DELETE") != (file.group(2) == null)) {
            Reply.text(exchange, 404, "There is no such flight. The list is at /api/flights.");
        } else if (method.equals("DELETE")) {
            if (isOpen.test(named)) {
                throw Failure.of("that flight is still being recorded; switch recording off first");
            }
            for (Path part : named.log().recordings()) {
                Files.deleteIfExists(part);
            }
            Reply.text(exchange, 200, "The flight is deleted.");
        } else if (file.group(2).equals("zip")) {
            sendRecording(exchange, named);
        } else {
            works.make(
                    folder,
                    named,
                    file.group(2),
                    made -> Files.copy(made, Reply.download(exchange, "flight-" + named.name() + "." + file.group(2))));
        }
    }

    private static void sendRecording(HttpExchange exchange, RecordedFlight flight) throws IOException {
        ZipOutputStream zip = new ZipOutputStream(Reply.download(exchange, "flight-" + flight.name() + ".zip"));
        zip.setLevel(Deflater.NO_COMPRESSION);
        for (Path part : flight.log().recordings()) {
            zip.putNextEntry(new ZipEntry("flight-" + flight.name() + "/" + part.getFileName()));
            Files.copy(part, zip);
        }
        zip.finish();
    }

    private Map<String, Object> describe(RecordedFlight flight, boolean open) {
        Optional<Instant> start = Optional.ofNullable(flight.recordedAt());
        long end = flight.log().recordings().stream()
                .mapToLong(part -> part.toFile().lastModified())
                .max()
                .orElse(0);
        return JsonText.object(
                "name", flight.name(),
                "date", start.map(Instant::toString),
                "seconds", start.map(at -> Math.max(0, (end - at.toEpochMilli()) / 1000)),
                "bytes", bytes(flight),
                "recording", open,
                "facts", Optional.ofNullable(briefs.get(flight.name())).map(Brief::facts));
    }

    private static long bytes(RecordedFlight flight) {
        return flight.log().recordings().stream()
                .mapToLong(part -> part.toFile().length())
                .sum();
    }

    /** A flight's extremes take a replay, so each look at the list starts on the newest that lacks them. */
    private void brief(Path folder, List<RecordedFlight> flights) {
        flights.stream()
                .filter(flight -> briefs.getOrDefault(flight.name(), new Brief(-1, Map.of())).bytes != bytes(flight))
                .findFirst()
                .filter(flight -> briefing.compareAndSet(false, true))
                .ifPresent(flight -> {
                    Thread thread = new Thread(() -> brief(folder, flight), "flights");
                    thread.setDaemon(true);
                    thread.start();
                });
    }

    private void brief(Path folder, RecordedFlight flight) {
        long bytes = bytes(flight);
        Map<String, String> facts = new LinkedHashMap<>();
        try {
            works.make(folder, flight, "json", made -> {
                try (JsonParser json = new JsonFactory().createParser(made.toFile())) {
                    json.nextToken();
                    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
                        facts.put(name, json.nextTextValue());
                    }
                }
            });
        } catch (Failure | IOException e) {
            facts.put("Not read", String.valueOf(e.getMessage()));
        } finally {
            briefs.put(flight.name(), new Brief(bytes, facts));
            briefing.set(false);
        }
    }
}
