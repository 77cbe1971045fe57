package dev.plumbline.daemon.web;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.plumbline.support.Endpoint;
import dev.plumbline.support.Failure;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The HTTP server: tables of paths, answered on threads of its own. */
public final class WebServer implements AutoCloseable {
    private final HttpServer server;
    private final Endpoint endpoint;
    private final ActionGuard guard;
    private final HostNames hosts;
    private final Map<String, HttpHandler> resources;
    private final RequestThreads threads = new RequestThreads();

    /** Pages answer GET and HEAD. Actions answer POST, once the guard has let them through. Resources are guarded too, but
     * take any method, and every path below their own. */
    public WebServer(
            Endpoint wanted,
            @Nullable String token,
            List<String> names,
            Map<String, HttpHandler> pages,
            Map<String, HttpHandler> actions,
            Map<String, HttpHandler> resources) {
        this.resources = resources;
        // The JDK's server takes its limits from properties: a request that dawdles is cut off, and events go at once.
        System.setProperty("sun.net.httpserver.maxReqTime", "5");
        System.setProperty("sun.net.httpserver.nodelay", "true");
        System.setProperty("jdk.httpserver.maxConnections", "512");
        try {
            server = HttpServer.create(new InetSocketAddress(wanted.host(), wanted.port()), 0);
        } catch (IOException e) {
            throw Failure.of("cannot serve HTTP on " + wanted + " (" + e.getMessage()
                    + "); choose another with --http PORT, or use --http off");
        }
        endpoint = new Endpoint(wanted.host(), server.getAddress().getPort());
        guard = new ActionGuard(server.getAddress().getAddress().isLoopbackAddress(), token);
        hosts = new HostNames(
                Stream.concat(Stream.of(wanted.host()), names.stream()).toList());
        server.createContext("/", exchange -> route(pages, actions, exchange));
        server.setExecutor(threads);
        server.start();
    }

    /** The page's address, with the token that its buttons need, if they do. */
    public String address() {
        return "http://" + endpoint + "/"
                + guard.token().map(token -> "#token=" + token).orElse("");
    }

    private void route(Map<String, HttpHandler> pages, Map<String, HttpHandler> actions, HttpExchange exchange)
            throws IOException {
        String path = String.valueOf(exchange.getRequestURI().getPath());
        HttpHandler resource = resources.get(path.replaceFirst("^(/api/[^/]+)/.*", "$1"));
        HttpHandler action = resource != null ? resource : actions.get(path);
        HttpHandler handler = action != null ? action : pages.get(path);
        List<String> methods = resource != null
                ? List.of("GET", "PUT", "DELETE")
                : action != null ? List.of("POST") : List.of("GET", "HEAD");
        Optional<String> refusal = action != null
                ? guard.refusal(
                        exchange.getRequestHeaders(),
                        exchange.getRequestMethod().equals("GET")
                                ? String.valueOf(exchange.getRequestURI().getRawQuery())
                                : "")
                : Optional.empty();
        if (!hosts.allow(exchange.getRequestHeaders().getFirst("Host"))) {
            Reply.text(
                    exchange,
                    403,
                    "Refused: this server does not know that name. Use its address, or start it with --http-name NAME.");
        } else if (handler == null) {
            Reply.text(exchange, 404, "Not found. The instrument is at /.");
        } else if (!methods.contains(exchange.getRequestMethod())) {
            exchange.getResponseHeaders().set("Allow", String.join(", ", methods));
            Reply.text(exchange, 405, "Use " + methods.get(0) + ".");
        } else if (refusal.isPresent()) {
            Reply.text(exchange, 403, refusal.get());
        } else {
            threads.work();
            try {
                handler.handle(exchange);
            } catch (RuntimeException e) {
                // The JDK's server would swallow it.
                Reply.text(exchange, 500, "Internal error, please report it: " + e);
            }
            // Closing reads what is left of the request's body.
            threads.awaitClient();
        }
        // After an exception the server drops the connection itself; closing would wait for a client that is not
        // reading.
        exchange.close();
    }

    @Override
    public void close() {
        threads.close();
        server.stop(0);
    }
}
