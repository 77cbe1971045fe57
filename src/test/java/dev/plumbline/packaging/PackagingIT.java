package dev.plumbline.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.testing.Await;
import dev.plumbline.testing.Extras;
import dev.plumbline.testing.Product;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the build ships. The package is unpacked, never installed. */
class PackagingIT {
    private static final String VERSION = System.getProperty("plumbline.version");
    private static final Path TARGET = Path.of("target").toAbsolutePath();
    private static final Path DEB = TARGET.resolve("plumbline_" + VERSION + "_all.deb");
    private static final Path RUNNABLE = TARGET.resolve("plumbline.jar");
    private static final Path ALERTS = Path.of("packaging", "alerts.yml").toAbsolutePath();

    @TempDir
    Path folder;

    @Test
    void thePackageHoldsAWorkingCommandAndKeepsEditsToItsConfiguration() throws Exception {
        Path root = unpack();
        assertThat(root.resolve("DEBIAN/control")).content().contains("Architecture: all", "java17-runtime-headless");
        assertThat(root.resolve("DEBIAN/conffiles")).hasContent("/etc/plumbline/plumbline.toml");
        assertThat(root.resolve("etc/plumbline/plumbline.toml"))
                .hasSameTextualContentAs(Path.of("packaging", "plumbline.toml"));
        assertThat(root.resolve("usr/share/doc/plumbline/packaging/alerts.yml")).hasSameTextualContentAs(ALERTS);
        assertThat(run(root.resolve("usr/bin/plumbline"), "--version")).isEqualTo("plumbline " + VERSION + "\n");
    }

    @Test
    void installingNeitherStartsNorEnablesTheService() throws Exception {
        Path root = unpack();
        assertThat(root.resolve("etc/systemd")).doesNotExist();
        assertThat(Files.readAllLines(root.resolve("DEBIAN/postinst")))
                .filteredOn(line -> !line.strip().startsWith("#"))
                .anyMatch(line -> line.contains("plumbline dialout"))
                .anyMatch(line -> line.contains("plumbline i2c"))
                .noneMatch(line -> line.matches(".* (enable|preset|start|restart)\\b.*"));
    }

    @Test
    void systemdAcceptsTheUnitWithoutAWarning() throws Exception {
        Path root = unpack();
        String unit = Files.readString(root.resolve("lib/systemd/system/plumbline.service"));
        assertThat(unit.lines())
                .contains(
                        "User=plumbline",
                        "SupplementaryGroups=dialout",
                        "Restart=always",
                        "Type=notify",
                        "WatchdogSec=30");
        Path moved =
                Files.writeString(folder.resolve("plumbline.service"), unit.replace("ExecStart=", "ExecStart=" + root));
        assertThat(run(Extras.program("systemd-analyze"), "verify", "--man=no", moved))
                .doesNotContain("plumbline");
    }

    @Test
    void theManPageAndTheCompletionKnowEveryFlagOfRun() throws Exception {
        Path root = unpack();
        List<String> flags =
                matches("(?m)(?<=^ {6})--[a-z-]+", Product.run("run", "--help").out());
        assertThat(flags).contains("--baud", "--udp");
        Path page = root.resolve("usr/share/man/man1/plumbline.1.gz");
        try (InputStream in = new GZIPInputStream(Files.newInputStream(page))) {
            assertThat(text(in).replace("\\-", "-")).contains("plumbline run").contains(flags);
        }
        String offered = run(
                Extras.program("bash"),
                "-c",
                "source \"$0\"; COMP_LINE='plumbline run --' COMP_WORDS=(plumbline run --) COMP_CWORD=2;"
                        + "_complete_plumbline; printf '%s\\n' \"${COMPREPLY[@]}\"",
                root.resolve("usr/share/bash-completion/completions/plumbline"));
        assertThat(offered.lines()).containsAll(flags);
    }

    @Test
    void theAlertsAreValidAndEachFiresOnlyForItsOwnTrouble() throws Exception {
        Path promtool = Extras.program("promtool");
        assertThat(run(promtool, "check", "rules", ALERTS)).contains("SUCCESS");
        assertThat(run(promtool, "test", "rules", ALERTS.resolveSibling("alerts-test.yml")))
                .contains("SUCCESS");
    }

    @Test
    void theAlertsAskOnlyForWhatTheDaemonServes() throws Exception {
        try (DatagramSocket display = new DatagramSocket(0, InetAddress.getLoopbackAddress());
                ServerSocket board = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Product demo = Product.start(
                        "run",
                        "tcp://127.0.0.1:" + board.getLocalPort(),
                        "--record",
                        folder,
                        "--http",
                        "0",
                        "--udp",
                        "json://127.0.0.1:" + display.getLocalPort())) {
            assertThat(demo.get("/metrics").body())
                    .contains(matches("plumbline_\\w+(\\{\\w+=\"[^\"]+\")?", Files.readString(ALERTS)));
        }
    }

    @Test
    void everyBundledLibraryIsListedAndKeepsItsOwnNotices() throws Exception {
        List<String> bundled = entries(RUNNABLE);
        String listed = read(RUNNABLE, "META-INF/THIRD-PARTY.txt");
        assertThat(listed).containsPattern("jSerialComm:.*Apache").containsPattern("uplot:.*MIT");
        assertThat(bundled).containsAll(matches("META-INF/third-party/\\S+LICENSE", listed));
        assertThat(bundled).noneMatch(name -> name.matches("META-INF/(LICENSE|NOTICE)[^/]*"));
        int notices = 0;
        for (Path library : libraries()) {
            List<String> names = entries(library);
            if (names.stream().noneMatch(name -> name.matches(".*\\.(class|js)") && bundled.contains(name))) {
                continue;
            }
            String artifact = library.getParent().getParent().getFileName().toString();
            assertThat(listed)
                    .contains(":" + artifact + ":" + library.getParent().getFileName() + " - ");
            for (String name : names) {
                if (name.matches("(?i).*(licen[cs]e|notice|copying)(\\.txt|\\.md)?")) {
                    assertThat(read(RUNNABLE, "META-INF/third-party/" + artifact + "-jar/" + name))
                            .isEqualTo(read(library, name));
                    notices++;
                }
            }
        }
        assertThat(notices).isGreaterThan(10);
    }

    @Test
    void theLibraryJarIsThinAndRunsAProgram() throws Exception {
        assertThat(entries(library("")))
                .filteredOn(name -> name.endsWith(".class"))
                .allMatch(name -> name.startsWith("dev/plumbline/") || name.equals("module-info.class"));
        Path program = Files.writeString(folder.resolve("Bank.java"), """
                import dev.plumbline.estimation.*;
                import dev.plumbline.imu.ImuSample;

                public class Bank {
                    public static void main(String[] args) {
                        Estimator estimator = Estimator.create(EstimatorSettings.defaults());
                        Attitude attitude = null;
                        for (int i = 0; i < 200; i++) {
                            attitude = estimator.update(
                                    new ImuSample().at(i * 0.01).gyro(0.001 * Math.sin(i), 0, 0).accel(0, 4.9, 8.49));
                        }
                        System.out.print("roll " + Math.round(attitude.rollDegrees()));
                    }
                }
                """);
        assertThat(run(Path.of(System.getProperty("java.home"), "bin", "java"), "-cp", library(""), program))
                .endsWith("roll 30");
    }

    @Test
    void theLibraryComesWithSourcesAndTheJavadocOfItsPublicPackages() throws Exception {
        assertThat(entries(library("-sources"))).contains("dev/plumbline/estimation/Estimator.java");
        assertThat(matches("(?m)^.*(?=/package-summary.html)", String.join("\n", entries(library("-javadoc")))))
                .containsExactlyInAnyOrder(
                        "dev/plumbline/geometry", "dev/plumbline/imu", "dev/plumbline/estimation", "dev/plumbline/io");
    }

    private Path unpack() throws IOException, InterruptedException {
        Path root = folder.resolve("root");
        run(Extras.program("dpkg-deb"), "--raw-extract", DEB, root);
        return root;
    }

    /** Runs a program outside the checkout, requires success, and gives all that it printed. */
    private String run(Object... command) throws IOException, InterruptedException {
        Path output = Files.createTempFile(folder, "output", ".txt");
        Process process = new ProcessBuilder(
                        Stream.of(command).map(String::valueOf).toList())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(process.waitFor(Await.LIMIT.toSeconds(), TimeUnit.SECONDS))
                    .as("%s ended", command[0])
                    .isTrue();
            String said = Files.readString(output);
            assertThat(process.exitValue())
                    .as("%s said: %s", Arrays.toString(command), said)
                    .isZero();
            return said;
        } finally {
            process.destroyForcibly();
        }
    }

    private static Path library(String suffix) {
        return TARGET.resolve("plumbline-" + VERSION + suffix + ".jar");
    }

    private static List<Path> libraries() {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(name -> name.endsWith(".jar"))
                .map(Path::of)
                .filter(path -> !path.startsWith(TARGET))
                .toList();
    }

    private static List<String> matches(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .toList();
    }

    private static List<String> entries(Path jar) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return zip.stream().map(ZipEntry::getName).toList();
        }
    }

    private static String read(Path jar, String name) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            ZipEntry entry = zip.getEntry(name);
            assertThat(entry).as("%s in %s", name, jar).isNotNull();
            return text(zip.getInputStream(entry));
        }
    }

    private static String text(InputStream in) throws IOException {
        return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
}
