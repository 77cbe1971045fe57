package dev.plumbline.daemon;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.plumbline.settings.Endpoint;
import dev.plumbline.support.Failure;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The HTTP server: a table of paths, answered on threads of its own. */
final class WebServer implements AutoCloseable {
    static final String TEXT = "text/plain; charset=utf-8";
    static final String JSON = "application/json";

    private static final int THREADS = 4;

    private final HttpServer server;
    private final Endpoint endpoint;
    private final ExecutorService threads = Executors.newFixedThreadPool(THREADS, job -> {
        Thread thread = new Thread(job, "http");
        thread.setDaemon(true);
        return thread;
    });

    WebServer(Endpoint wanted, Map<String, HttpHandler> routes) {
        try {
            server = HttpServer.create(new InetSocketAddress(wanted.host(), wanted.port()), 0);
        } catch (IOException e) {
            throw Failure.of("cannot serve HTTP on " + wanted + " (" + e.getMessage()
                    + "); choose another with --http PORT, or use --http off");
        }
        endpoint = new Endpoint(wanted.host(), server.getAddress().getPort());
        server.createContext("/", exchange -> route(routes, exchange));
        server.setExecutor(threads);
        server.start();
    }

    String address() {
        return "http://" + endpoint + "/";
    }

    private static void route(Map<String, HttpHandler> routes, HttpExchange exchange) throws IOException {
        try (exchange) {
            HttpHandler handler = routes.get(exchange.getRequestURI().getPath());
            if (handler == null) {
                respond(exchange, 404, TEXT, "Not found. There are: " + new TreeSet<>(routes.keySet()) + "\n");
            } else if (!Set.of("GET", "HEAD").contains(exchange.getRequestMethod())) {
                exchange.getResponseHeaders().set("Allow", "GET, HEAD");
                respond(exchange, 405, TEXT, "Use GET.\n");
            } else {
                handler.handle(exchange);
            }
        }
    }

    static void respond(HttpExchange exchange, int status, String type, String body) throws IOException {
        byte[] bytes = body.getBytes(StandardCharsets.UTF_8);
        boolean head = exchange.getRequestMethod().equals("HEAD");
        exchange.getResponseHeaders().set("Content-Type", type);
        exchange.getResponseHeaders().set("Cache-Control", "no-store");
        exchange.getResponseHeaders().set("X-Content-Type-Options", "nosniff");
        exchange.sendResponseHeaders(status, head ? -1 : bytes.length);
        if (!head) {
            exchange.getResponseBody().write(bytes);
        }
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
