package dev.plumbline.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The packaged jar, running as a process of its own. */
public final class Product implements AutoCloseable {
    public record Result(int status, String out, String err) {}

    /** Another release's may be named, to list what that one offers. */
    public static final Path JAR =
            Path.of(System.getProperty("plumbline.jar", "target/plumbline.jar")).toAbsolutePath();

    /** The launcher's archive of classes makes each start quicker. Java ignores one that does not fit. */
    private static final Path ARCHIVE = JAR.resolveSibling("plumbline.jsa");

    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final Process process;
    private final Path out;
    private final Path err;

    private Product(List<String> prefix, Path input, Object... args) throws IOException {
        List<String> command = new ArrayList<>(prefix);
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Xmx48m", "-Duser.language=de"));
        command.addAll(List.of("-XX:SharedArchiveFile=" + ARCHIVE, "-Xlog:cds*=off", "-jar", JAR.toString()));
        Stream.of(args).map(String::valueOf).forEach(command::add);
        out = Files.createTempFile("plumbline", ".out");
        err = Files.createTempFile("plumbline", ".err");
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
        process = (input == null ? builder : builder.redirectInput(input.toFile())).start();
    }

    /** For commands that open no serial port. */
    public static Product start(Object... args) throws IOException {
        return new Product(List.of(), null, args);
    }

    /** The same behind another command, such as {@code env}. */
    public static Product startBehind(List<String> prefix, Object... args) throws IOException {
        return new Product(prefix, null, args);
    }

    /** For commands that do open one: this machine's own ports are hidden from them. */
    public static Product startOnPort(Object... args) throws IOException, InterruptedException {
        return new Product(hidingHostPorts(), null, args);
    }

    public static Result run(Object... args) throws IOException, InterruptedException {
        return pipe(null, args);
    }

    public static Result pipe(Path input, Object... args) throws IOException, InterruptedException {
        try (Product product = new Product(List.of(), input, args)) {
            return product.result();
        }
    }

    private static List<String> hidingHostPorts() throws IOException, InterruptedException {
        String[] ports = new File("/sys/class/tty").list();
        if (ports != null && ports.length == 0) {
            return List.of();
        }
        List<String> prefix = List.of(
                Extras.program("unshare").toString(),
                "--map-root-user",
                "--mount",
                "sh",
                "-ec",
                "mount -t tmpfs tmpfs /sys/class/tty; exec \"$0\" \"$@\"");
        Process trial = new ProcessBuilder(
                        Stream.concat(prefix.stream(), Stream.of("true")).toList())
                .start();
        Extras.require(trial.waitFor() == 0, "a mount namespace, to hide this machine's serial ports");
        return prefix;
    }

    public long pid() {
        return process.pid();
    }

    public String err() {
        try {
            return Files.readString(err);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits until standard error matches, and returns the pattern's last group. */
    public String awaitErr(String regex) {
        Pattern pattern = Pattern.compile(regex);
        Await.until(
                () -> regex + " in: " + err(),
                () -> !process.isAlive() || pattern.matcher(err()).find());
        Matcher found = pattern.matcher(err());
        assertThat(found.find()).as("%s in: %s", regex, err()).isTrue();
        return found.group(found.groupCount());
    }

    public String address() {
        return awaitErr("(http://\\S+)/[#\\s]");
    }

    public HttpResponse<String> get(String path) {
        return send(HttpRequest.newBuilder(URI.create(address() + path)));
    }

    public HttpResponse<String> delete(String path) {
        return send(HttpRequest.newBuilder(URI.create(address() + path)).DELETE());
    }

    public HttpResponse<String> post(String path, String... headers) {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(URI.create(address() + path)).POST(HttpRequest.BodyPublishers.noBody());
        return send(headers.length == 0 ? request : request.headers(headers));
    }

    private static HttpResponse<String> send(HttpRequest.Builder request) {
        try {
            return CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofString());
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    public Result result() throws IOException, InterruptedException {
        assertThat(process.waitFor(Await.LIMIT.toSeconds(), TimeUnit.SECONDS))
                .as("ended; said: %s", err())
                .isTrue();
        return new Result(process.exitValue(), Files.readString(out, StandardCharsets.ISO_8859_1), err());
    }

    /** Sends SIGTERM. */
    public Result stop() throws IOException, InterruptedException {
        process.destroy();
        return result();
    }

    @Override
    public void close() throws IOException {
        process.destroyForcibly().onExit().join();
        Files.delete(out);
        Files.delete(err);
    }
}
