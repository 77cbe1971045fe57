package dev.plumbline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.testing.Bridge;
import dev.plumbline.testing.Product;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** A daemon with a token and a state folder, and stand-ins for the system's programs. */
abstract class ApplianceRig {
    static final String TOKEN = "a-token-for-tests";
    private static final HttpClient CLIENT = HttpClient.newHttpClient();

    @TempDir
    Path folder;

    static HttpResponse<String> call(Product daemon, String method, String path, String body) {
        try {
            return CLIENT.send(
                    HttpRequest.newBuilder(URI.create(daemon.address() + "/api/" + path))
                            .header("Authorization", "Bearer " + TOKEN)
                            .method(method, HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')))
                            .build(),
                    HttpResponse.BodyHandlers.ofString());
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    Product run(List<String> prefix, Bridge bridge, Object... more) throws IOException {
        Object[] usual = {
            "run", bridge.url(), "--clock-scale=1", "--http", "0", "--token", TOKEN, "--state", folder.resolve("state")
        };
        return Product.startBehind(
                prefix, Stream.concat(Stream.of(usual), Stream.of(more)).toArray());
    }

    /** A program that only notes how it was called. */
    Path standIn(String name) throws IOException {
        Path program = Files.writeString(
                folder.resolve(name), "#!/bin/sh\necho " + name + " \"$@\" >>" + folder.resolve("calls") + "\n");
        assertThat(program.toFile().setExecutable(true)).isTrue();
        return program;
    }
}
