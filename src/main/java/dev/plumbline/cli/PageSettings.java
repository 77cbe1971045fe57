package dev.plumbline.cli;

import dev.plumbline.calibration.TomlFile;
import dev.plumbline.daemon.LiveSettings;
import dev.plumbline.output.file.SafeFile;
import dev.plumbline.support.Failure;
import dev.plumbline.support.JsonText;
import dev.plumbline.support.Notices;
import dev.plumbline.support.Words;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the page has set. It is kept in the state folder, and stands between the flags and the configuration. */
final class PageSettings implements LiveSettings {
    private static final int VERSION = 1;
    private static final String RECORD = "record";

    /** The page never names a file, so it can only have a receiver found, or ask gpsd. */
    private static final List<String> RECEIVERS = List.of("auto", "gpsd://");

    private final Configuration configuration;
    private final @Nullable Path file;
    private final @Nullable Path flights;
    private Map<String, List<String>> saved = Map.of();
    private volatile Whole inForce;

    /** {@code plain} is the command as the flags and the configuration give it. A damaged file is passed over, with a notice. */
    PageSettings(Configuration configuration, RunCommand plain, Notices notices) {
        this.configuration = configuration;
        Path state = plain.stateFolder();
        file = state == null ? null : state.resolve("settings.toml");
        flights = plain.flightsFolder();
        inForce = whole(configuration, plain);
        try {
            if (file != null && Files.isRegularFile(file)) {
                TomlFile toml = TomlFile.read(file);
                toml.requireVersion(VERSION);
                Map<String, List<String>> found =
                        KEYS.stream().filter(toml::has).collect(Collectors.toMap(key -> key, toml::texts));
                inForce = whole(found);
                saved = found;
            }
        } catch (Failure damage) {
            notices.say("the page's settings in " + file + " are not used: " + damage.reason());
        }
    }

    @Override
    public Whole inForce() {
        return inForce;
    }

    @Override
    public synchronized void change(Map<String, List<String>> changes, Consumer<Whole> allow) {
        Map<String, List<String>> next = new TreeMap<>(saved);
        changes.forEach((key, texts) -> {
            check(key, texts);
            next.put(key, texts);
        });
        Whole whole = whole(next);
        allow.accept(whole);
        if (file == null) {
            throw Failure.of("there is nowhere to keep settings; run with --state DIR");
        }
        SafeFile.makeFolderFor(file);
        SafeFile.replace(
                file,
                next.entrySet().stream()
                        .map(entry -> entry.getKey() + " = " + JsonText.of(entry.getValue()) + "\n")
                        .collect(Collectors.joining(
                                "",
                                "# Set on the page. These outrank the configuration, and flags outrank them.\nversion = "
                                        + VERSION + "\n",
                                "")),
                SafeFile.Kind.STATE);
        saved = next;
        inForce = whole;
    }

    private void check(String key, List<String> texts) {
        if (!KEYS.contains(key)) {
            throw Failure.of(Words.quote(key) + " cannot be set here; the settings are " + String.join(", ", KEYS));
        }
        Value configured = configuration.value(key);
        if (configured.giver() == Giver.FLAG) {
            throw Failure.of(key + " is set by the flag --" + key + ", which wins; start Plumbline without it");
        }
        if (key.equals("gnss") && !RECEIVERS.containsAll(texts) && !texts.equals(configured.texts())) {
            throw Failure.of("the receiver can be " + String.join(" or ", RECEIVERS)
                    + " here; name any other in the configuration");
        }
        if (key.equals(RECORD) && !List.of("true").containsAll(texts)) {
            throw Failure.of("record is true or false here; its folder is named in the configuration");
        }
    }

    private Whole whole(Map<String, List<String>> fromPage) {
        Map<String, List<String>> flags = new HashMap<>(fromPage);
        flags.computeIfPresent(
                RECORD, (key, on) -> on.isEmpty() || flights == null ? List.of() : List.of(flights.toString()));
        Configuration all = configuration.with(flags);
        return whole(all, all.apply(new RunCommand(), RunCommand::validate));
    }

    private Whole whole(Configuration all, RunCommand command) {
        Map<String, Value> values = new LinkedHashMap<>();
        KEYS.forEach(key -> values.put(key, all.value(key)));
        return new Whole(
                values, command.daemon(flights), command.outputSettings().targets());
    }
}
