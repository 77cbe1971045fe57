package dev.plumbline.cli;

import dev.plumbline.daemon.HttpSettings;
import dev.plumbline.output.file.Output;
import dev.plumbline.support.Endpoint;
import dev.plumbline.support.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "status", description = "Explain a running instance: its attitude, its link and each of its displays.")
final class StatusCommand implements Runnable {
    private static final int TIMEOUT_MILLIS = 3000;
    private static final int LONGEST_ANSWER = 1 << 20;

    @Option(
            names = "--http",
            paramLabel = "[HOST:]PORT",
            description = "Where it serves HTTP. Default: 127.0.0.1:8750.")
    private HttpSettings http = HttpSettings.DEFAULT;

    @Option(names = "--json", description = "Answer in JSON, for scripts.")
    private boolean json;

    @Override
    public void run() {
        Endpoint endpoint = http.endpoint();
        if (endpoint == null) {
            throw Failure.wrongCall("status asks over HTTP; give the instance's port with --http PORT");
        }
        String answer;
        try {
            HttpURLConnection connection =
                    (HttpURLConnection) URI.create("http://" + endpoint + (json ? "/api/status" : "/status"))
                            .toURL()
                            .openConnection(Proxy.NO_PROXY);
            connection.setConnectTimeout(TIMEOUT_MILLIS);
            connection.setReadTimeout(TIMEOUT_MILLIS);
            try (InputStream in = connection.getInputStream()) {
                answer = new String(in.readNBytes(LONGEST_ANSWER), StandardCharsets.UTF_8);
            }
        } catch (IOException | IllegalArgumentException e) {
            throw Failure.of("no Plumbline answers at " + endpoint
                    + "; start one with 'plumbline run PORT', or name its port with --http");
        }
        Output.print(answer);
    }
}
