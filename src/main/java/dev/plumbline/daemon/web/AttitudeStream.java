package dev.plumbline.daemon.web;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.output.LatestAttitude;
import dev.plumbline.output.Reporting;
import dev.plumbline.output.display.JsonEncoder;
import dev.plumbline.support.Ascii;
import dev.plumbline.support.JsonText;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Server-sent events: the newest attitude, again and again, in aviation's frame.
 *
 * <p>Each client has a thread that reads the latest estimate for itself, so a slow one delays nobody. An event's id is
 * the daemon's clock in milliseconds, which the page also asks for by {@link #tellClock}, and so measures how old
 * an event is.
 */
public final class AttitudeStream implements HttpHandler {
    public static final int MOST = 8;

    private static final long PERIOD_MILLIS = 40;
    private static final long STALL_NANOS = TimeUnit.SECONDS.toNanos(2);

    private final LatestAttitude latest;
    private final Semaphore places = new Semaphore(MOST);
    private final Map<Thread, AtomicLong> lastWrites = new ConcurrentHashMap<>();
    private final long startNanos = System.nanoTime();

    public AttitudeStream(LatestAttitude latest) {
        this.latest = latest;
    }

    public int clients() {
        return MOST - places.availablePermits();
    }

    /** Answers with the clock that stamps the events. */
    public void tellClock(HttpExchange exchange) throws IOException {
        Reply.send(exchange, 200, Reply.JSON, JsonText.of(Map.of("millis", millis())) + "\n");
    }

    private long millis() {
        return (System.nanoTime() - startNanos) / 1_000_000;
    }

    /** Call now and then. Interrupting a thread that is stuck in a write closes its connection. */
    public void dropStalled() {
        lastWrites.forEach((thread, written) -> {
            if (System.nanoTime() - written.get() > STALL_NANOS) {
                thread.interrupt();
            }
        });
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        if (exchange.getRequestMethod().equals("HEAD")) {
            Reply.send(exchange, 200, "text/event-stream", "");
            return;
        }
        if (!places.tryAcquire()) {
            Reply.text(exchange, 503, "There are already " + MOST + " streams. Close another page, or use --udp.");
            return;
        }
        try {
            Reply.setHeaders(exchange, "text/event-stream");
            exchange.sendResponseHeaders(200, 0);
            stream(exchange.getResponseBody());
        } catch (InterruptedException e) {
            throw new IOException("the stream was dropped", e);
        } finally {
            lastWrites.remove(Thread.currentThread());
            places.release();
        }
    }

    private void stream(OutputStream out) throws IOException, InterruptedException {
        AtomicLong written = new AtomicLong(System.nanoTime());
        lastWrites.put(Thread.currentThread(), written);
        JsonEncoder json = new JsonEncoder(Reporting.AVIATION);
        Estimate estimate = new Estimate();
        Ascii event = new Ascii(64);
        while (true) {
            event.clear().add("id: ").whole(millis()).add("\ndata: ");
            out.write(event.bytes(), 0, event.length());
            Ascii text = json.encode(latest.read(estimate)).add('\n');
            out.write(text.bytes(), 0, text.length());
            out.flush();
            written.set(System.nanoTime());
            Thread.sleep(PERIOD_MILLIS);
        }
    }
}
