package dev.plumbline.daemon;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.plumbline.daemon.web.Reply;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.output.Broadcaster;
import dev.plumbline.output.LatestAttitude;
import dev.plumbline.support.Failure;
import dev.plumbline.support.JsonText;
import dev.plumbline.support.Words;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code /api/settings}: shows each setting with where it comes from, and takes changes as one JSON object. */
final class SettingsRoute implements HttpHandler {
    private static final int LONGEST_BODY = 1 << 14;

    private final LiveSettings settings;
    private final LatestAttitude latest;
    private final Broadcaster broadcaster;

    SettingsRoute(LiveSettings settings, LatestAttitude latest, Broadcaster broadcaster) {
        this.settings = settings;
        this.latest = latest;
        this.broadcaster = broadcaster;
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        if (exchange.getRequestMethod().equals("DELETE")) {
            Reply.text(exchange, 405, "Use GET or PUT.");
            return;
        }
        try {
            if (exchange.getRequestMethod().equals("PUT")) {
                change(parse(exchange.getRequestBody().readNBytes(LONGEST_BODY + 1)));
            }
        } catch (Failure refusal) {
            Reply.text(exchange, 400, refusal.reason());
            return;
        }
        Map<String, Object> shown = new LinkedHashMap<>();
        settings.inForce()
                .values()
                .forEach((key, value) -> shown.put(
                        key, JsonText.object("value", plain(key, value.texts()), "from", Words.of(value.giver()))));
        InetAddress device = exchange.getRemoteAddress().getAddress();
        String address = device instanceof Inet6Address ? "[" + device.getHostAddress() + "]" : device.getHostAddress();
        Reply.send(
                exchange,
                200,
                Reply.JSON,
                JsonText.of(JsonText.object(
                                "settings", shown, "this_device", address, "can_shut_down", PowerOff.isAllowed()))
                        + "\n");
    }

    private static Object plain(String key, List<String> texts) {
        return key.equals("udp")
                ? texts
                : key.equals("record")
                        ? (Object) !texts.isEmpty()
                        : texts.stream().findFirst();
    }

    private synchronized void change(Map<String, List<String>> changes) {
        Daemon before = settings.inForce().daemon();
        settings.change(changes, after -> {
            if (!after.daemon().estimatesAs(before) && latest.read(new Estimate()).travelling) {
                throw Failure.of(
                        "refused under way, where aligning again could take a turn for level flight; stop first");
            }
        });
        broadcaster.retarget(settings.inForce().targets());
    }

    /** Null, false and an empty text all stand for none. */
    private static Map<String, List<String>> parse(byte[] body) throws IOException {
        Failure malformed = Failure.of(
                "send one JSON object of up to " + (LONGEST_BODY >> 10) + " kB, such as {\"motion\": \"boat\"}");
        Map<String, List<String>> changes = new LinkedHashMap<>();
        try (JsonParser json = new JsonFactory().createParser(body)) {
            if (body.length > LONGEST_BODY || json.nextToken() != JsonToken.START_OBJECT) {
                throw malformed;
            }
            for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
                List<String> texts = new ArrayList<>();
                boolean list = json.nextToken() == JsonToken.START_ARRAY;
                for (JsonToken token = list ? json.nextToken() : json.currentToken();
                        token != JsonToken.END_ARRAY;
                        token = list ? json.nextToken() : JsonToken.END_ARRAY) {
                    if (!token.isScalarValue()) {
                        throw malformed;
                    }
                    if (token != JsonToken.VALUE_NULL
                            && token != JsonToken.VALUE_FALSE
                            && !json.getText().isBlank()) {
                        texts.add(json.getText());
                    }
                }
                changes.put(name.replace('_', '-'), texts);
            }
            return changes;
        } catch (JsonProcessingException e) {
            throw malformed;
        }
    }
}
