package dev.plumbline.daemon.web;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/** Whole responses, with the headers that every one of them carries. */
public final class Reply {
    public static final String JSON = "application/json";

    private Reply() {}

    public static void text(HttpExchange exchange, int status, String text) throws IOException {
        send(exchange, status, "text/plain; charset=utf-8", text + "\n");
    }

    public static void send(HttpExchange exchange, int status, String type, String body) throws IOException {
        send(exchange, status, type, body.getBytes(StandardCharsets.UTF_8));
    }

    static void send(HttpExchange exchange, int status, String type, byte[] bytes) throws IOException {
        boolean head = exchange.getRequestMethod().equals("HEAD");
        setHeaders(exchange, type);
        exchange.sendResponseHeaders(status, head ? -1 : bytes.length);
        if (!head) {
            exchange.getResponseBody().write(bytes);
        }
    }

    /** Starts a file of that name. A page runs its own scripts, but apart from this server's pages and their token. */
    public static OutputStream download(HttpExchange exchange, String name) throws IOException {
        boolean page = name.endsWith(".html");
        setHeaders(exchange, page ? "text/html; charset=utf-8" : "application/octet-stream");
        exchange.getResponseHeaders().set("Referrer-Policy", "no-referrer");
        exchange.getResponseHeaders()
                .set(
                        "Content-Security-Policy",
                        "sandbox allow-scripts allow-downloads; default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'");
        exchange.getResponseHeaders()
                .set("Content-Disposition", (page ? "inline" : "attachment") + "; filename=\"" + name + "\"");
        exchange.sendResponseHeaders(200, 0);
        return exchange.getResponseBody();
    }

    static void setHeaders(HttpExchange exchange, String type) {
        exchange.getResponseHeaders().set("Content-Type", type);
        exchange.getResponseHeaders().set("Cache-Control", "no-store");
        exchange.getResponseHeaders().set("X-Content-Type-Options", "nosniff");
        exchange.getResponseHeaders().set("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'");
    }
}
