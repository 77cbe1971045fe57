package dev.plumbline.cli;

import dev.plumbline.calibration.TomlFile;
import dev.plumbline.daemon.LiveSettings;
import dev.plumbline.support.Failure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** TOML files in which each key is one of {@code run}'s flags, so that whatever a flag can say, they can. */
final class Configuration {
    static final int VERSION = 1;

    private static final String PORT = "port";
    private static final Set<String> NOT_SETTINGS = Set.of("--config", "--check", "--help", "--version");

    private final CommandSpec command;
    private final @Nullable TomlFile file;
    private final Map<String, List<String>> overrides;
    private final List<String> arguments = new ArrayList<>();

    /** By flag: where in the file its value is. */
    private final Map<String, String> places = new TreeMap<>();

    /** By key, for each that has a value from anywhere. */
    private final Map<String, LiveSettings.Value> values = new HashMap<>();

    /** Takes the command as it was parsed without the file. Its flags win. A bad file is a wrong call, as a bad flag is. */
    static Configuration read(@Nullable Path path, CommandSpec command) {
        try {
            return new Configuration(path == null ? null : TomlFile.read(path), Map.of(), command);
        } catch (Failure failure) {
            throw Failure.wrongCall(failure.reason());
        }
    }

    static Configuration of(TomlFile file, CommandSpec command) {
        return new Configuration(file, Map.of(), command);
    }

    /** With the page's values in place of the file's. */
    Configuration with(Map<String, List<String>> fromPage) {
        return new Configuration(file, fromPage, command);
    }

    private Configuration(@Nullable TomlFile file, Map<String, List<String>> overrides, CommandSpec command) {
        this.file = file;
        this.overrides = overrides;
        this.command = command;
        CommandLine.ParseResult given = command.commandLine().getParseResult();
        Map<String, OptionSpec> options = new TreeMap<>();
        command.options().stream()
                .filter(option -> !NOT_SETTINGS.contains(option.longestName()))
                .forEach(option -> {
                    options.put(option.longestName().substring(2), option);
                    options.put(option.longestName().substring(2).replace('-', '_'), option);
                });
        if (file != null) {
            file.requireVersion(VERSION);
            file.refuseUnknown(Stream.concat(Stream.of(PORT, "version"), options.keySet().stream())
                    .toList());
        }
        options.forEach((key, option) -> take(key, option, given));
        List<String> typed = given.originalArgs();
        arguments.addAll(typed.subList(typed.indexOf(command.name()) + 1, typed.size()));
        if (file != null && given.matchedPositionals().isEmpty()) {
            arguments.addAll(file.texts(PORT));
        }
    }

    private void take(String key, OptionSpec option, CommandLine.ParseResult given) {
        String flag = option.longestName();
        String name = flag.substring(2);
        List<String> fromPage = overrides.get(name);
        if (given.hasMatchedOption(option)) {
            values.put(name, new LiveSettings.Value(option.originalStringValues(), LiveSettings.Giver.FLAG));
        } else if (fromPage != null) {
            if (values.put(name, new LiveSettings.Value(fromPage, LiveSettings.Giver.PAGE)) == null) {
                fromPage.forEach(text -> arguments.add(flag + "=" + text));
            }
        } else if (file != null && file.has(key)) {
            List<String> texts = file.texts(key);
            places.put(flag, file.where(key));
            values.put(name, new LiveSettings.Value(texts, LiveSettings.Giver.CONFIGURATION));
            if (option.arity().max() > 0) {
                texts.forEach(text -> arguments.add(flag + "=" + text));
            } else if (texts.equals(List.of("true"))) {
                arguments.add(flag);
            } else if (!texts.equals(List.of("false"))) {
                throw file.complaint(key, key + " must be true or false; mend it");
            }
        }
    }

    LiveSettings.Value value(String key) {
        return values.getOrDefault(key, new LiveSettings.Value(List.of(), LiveSettings.Giver.DEFAULT));
    }

    /** Parses it all together into a fresh command, and checks it. A complaint about a key of the file gains its line. */
    <T> T apply(T fresh, Consumer<T> check) {
        try {
            Parse.register(new CommandLine(fresh)).setExpandAtFiles(false).parseArgs(arguments.toArray(String[]::new));
            check.accept(fresh);
            return fresh;
        } catch (CommandLine.ParameterException | Failure e) {
            String words = String.valueOf(e.getMessage());
            throw places.keySet().stream()
                    .filter(flag ->
                            Pattern.compile(flag + "(?![\\w-])").matcher(words).find())
                    .min(Comparator.comparingInt(words::indexOf))
                    .map(flag -> Failure.wrongCall(places.get(flag) + ": " + words))
                    .orElseGet(() -> e instanceof Failure failure ? failure : Failure.wrongCall(words));
        }
    }
}
