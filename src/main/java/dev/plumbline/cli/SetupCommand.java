package dev.plumbline.cli;

import dev.plumbline.calibration.TomlFile;
import dev.plumbline.daemon.HttpSettings;
import dev.plumbline.device.Link;
import dev.plumbline.device.Sources;
import dev.plumbline.device.serial.BaudSearch;
import dev.plumbline.device.serial.PortInfo;
import dev.plumbline.device.serial.PortLocator;
import dev.plumbline.estimation.Motion;
import dev.plumbline.output.file.Output;
import dev.plumbline.output.file.SafeFile;
import dev.plumbline.support.Endpoint;
import dev.plumbline.support.Failure;
import dev.plumbline.support.JsonText;
import dev.plumbline.support.Programs;
import dev.plumbline.support.Words;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "setup", description = "Configure and start the installed service, and print its page's address.")
final class SetupCommand implements Runnable {
    private static final Terminal TERMINAL = Terminal.STANDARD_ERROR;
    private static final String PI_BUS = "/dev/i2c-1";
    private static final String HOTSPOT = "plumbline";

    /** What NetworkManager gives a computer that shares its connection. */
    private static final String HOTSPOT_ADDRESS = "10.42.0.1";

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "The configuration. Default: /etc/plumbline/plumbline.toml.")
    private Path config = Path.of("/etc/plumbline/plumbline.toml");

    @Option(
            names = "--port",
            paramLabel = "PORT",
            description = "The sensor, as for run. Default: on the I2C pins if one answers there, else auto.")
    private @Nullable String port;

    @Option(
            names = "--gnss",
            paramLabel = "PORT|URL|none",
            description = "The receiver, as for run. Default: auto, if one is plugged in.")
    private @Nullable String gnss;

    @Option(
            names = "--motion",
            paramLabel = "MODEL",
            description = "What it is on: aircraft, boat, ground, free or auto. Default: asks.")
    private @Nullable Motion motion;

    @Option(
            names = "--hotspot",
            negatable = true,
            description = "Make this computer a Wi-Fi hotspot, through NetworkManager. Default: asks.")
    private @Nullable Boolean hotspot;

    @Option(names = "--no-start", description = "Only write the configuration.")
    private boolean noStart;

    @Override
    public void run() {
        String text = Files.exists(config) ? read() : "version = " + Configuration.VERSION + "\n";
        TomlFile old = new TomlFile(config.toString(), text);
        Map<String, String> fresh = new LinkedHashMap<>();
        // The package's own file says auto, which nobody chose.
        if (port != null || List.of(PortLocator.AUTO).containsAll(old.texts("port"))) {
            fresh.put("port", port != null ? port : findSensor());
        }
        if (gnss != null || !old.has("gnss")) {
            fresh.put(
                    "gnss",
                    gnss != null
                            ? gnss
                            : PortInfo.list().stream().anyMatch(PortInfo::isReceiver) ? PortLocator.AUTO : "none");
        }
        if (motion != null || !old.has("motion")) {
            fresh.put(
                    "motion",
                    motion != null ? Words.of(motion) : ask("What is it on: aircraft, boat, ground or free?", "auto"));
        }
        Map.of(
                        "http",
                        "0.0.0.0:" + HttpSettings.DEFAULT_PORT,
                        "token",
                        secret(),
                        "record",
                        "/var/lib/plumbline/recordings")
                .entrySet()
                .stream()
                .filter(usual -> !old.has(usual.getKey()))
                .sorted(Map.Entry.comparingByKey())
                .forEach(usual -> fresh.put(usual.getKey(), usual.getValue()));
        for (Map.Entry<String, String> setting : fresh.entrySet()) {
            text = text.replaceAll("(?m)^[ \\t]*" + setting.getKey() + "[ \\t]*=.*\\R?", "")
                            .stripTrailing() + "\n"
                    + (setting.getValue().equals("none")
                            ? ""
                            : setting.getKey() + " = " + JsonText.of(setting.getValue()) + "\n");
        }
        TomlFile whole = new TomlFile(config.toString(), text);
        check(whole);
        SafeFile.replace(config, text, SafeFile.Kind.PRIVATE_PROFILE);
        TERMINAL.say(
                "wrote " + config + ": the sensor is " + String.join("", whole.texts("port")) + ", and the receiver "
                        + whole.texts("gnss").stream().findFirst().orElse("none"));
        boolean shared = hotspot != null
                ? hotspot
                : ask("Make it a Wi-Fi hotspot? It leaves any Wi-Fi network when it next starts.", "no")
                        .matches("(?i)y.*");
        if (!noStart) {
            Programs.run(List.of("systemctl", "enable", "plumbline"));
            Programs.run(List.of("systemctl", "restart", "plumbline"));
        }
        if (shared) {
            makeHotspot();
        }
        Endpoint page = HttpSettings.parse(whole.texts("http").get(0)).endpoint();
        if (page != null) {
            show("http://" + (!page.host().equals("0.0.0.0") ? page.host() : shared ? HOTSPOT_ADDRESS : ownAddress())
                    + ":" + page.port() + "/#token=" + whole.texts("token").get(0));
        }
    }

    private String read() {
        try {
            return Files.readString(config);
        } catch (IOException e) {
            throw Failure.of(Failure.reading(config, e).reason() + "; setup needs sudo");
        }
    }

    /** As {@code run --check} would. */
    private static void check(TomlFile file) {
        CommandLine run = Parse.register(new CommandLine(new RunCommand()));
        run.parseArgs();
        Configuration.of(file, run.getCommandSpec()).apply(new RunCommand(), RunCommand::validate);
    }

    private String findSensor() {
        if (!Files.exists(Path.of(PI_BUS))) {
            return PortLocator.AUTO;
        }
        try (Link link =
                Sources.board(PI_BUS, new Sources.Serial(BaudSearch.FOR_BOARDS)).open(TERMINAL)) {
            return link.name();
        } catch (Failure failure) {
            TERMINAL.say(failure.reason() + "; so a board is looked for on USB");
            return PortLocator.AUTO;
        }
    }

    /** With nobody at a terminal, the usual answer stands. */
    private static String ask(String question, String usual) {
        if (!Boolean.getBoolean("plumbline.terminal")) {
            return usual;
        }
        Output.print(question + " [" + usual + "] ");
        Scanner typed = new Scanner(System.in, StandardCharsets.UTF_8);
        String answer = typed.hasNextLine() ? typed.nextLine().strip() : "";
        return answer.isEmpty() ? usual : answer;
    }

    private static String secret() {
        return HexFormat.of().formatHex(SecureRandom.getSeed(8));
    }

    /** It is not brought up now, as that would cut off somebody who is logged in over Wi-Fi before they have seen its password. */
    private static void makeHotspot() {
        if (Programs.run(List.of("nmcli", "-g", "NAME", "connection", "show"))
                .lines()
                .noneMatch(HOTSPOT::equals)) {
            Programs.run(List.of(("nmcli connection add type wifi con-name " + HOTSPOT
                            + " ssid Plumbline autoconnect yes connection.autoconnect-priority 100 "
                            + "wifi.mode ap wifi.band bg ipv4.method shared wifi-sec.key-mgmt wpa-psk wifi-sec.proto rsn wifi-sec.psk "
                            + secret())
                    .split(" ", -1)));
        }
        String password = Programs.run(
                        List.of("nmcli", "-s", "-g", "802-11-wireless-security.psk", "connection", "show", HOTSPOT))
                .strip();
        Output.print(
                "Restart this computer, and join the Wi-Fi network Plumbline with the password " + password + "\n");
    }

    private static String ownAddress() {
        try {
            return NetworkInterface.networkInterfaces()
                    .flatMap(NetworkInterface::inetAddresses)
                    .filter(address -> address instanceof Inet4Address && address.isSiteLocalAddress())
                    .map(InetAddress::getHostAddress)
                    .findFirst()
                    .orElse(Endpoint.LOOPBACK);
        } catch (SocketException e) {
            return Endpoint.LOOPBACK;
        }
    }

    private static void show(String address) {
        Output.print("Open " + address + "\n");
        try {
            Output.print(Programs.run(List.of("qrencode", "-t", "ansiutf8", "-m", "2", address)));
        } catch (Failure missing) {
            TERMINAL.say("for a QR code of that, install qrencode");
        }
    }
}
