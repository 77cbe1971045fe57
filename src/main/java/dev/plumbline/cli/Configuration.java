package dev.plumbline.cli;

import dev.plumbline.calibration.TomlFile;
import dev.plumbline.support.Failure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** A TOML file in which each key is one of {@code run}'s flags, so that whatever a flag can say, it can. */
final class Configuration {
    private static final int VERSION = 1;
    private static final String PORT = "port";
    private static final Set<String> NOT_SETTINGS = Set.of("--config", "--check", "--help", "--version");

    private final TomlFile file;
    private final List<String> arguments = new ArrayList<>();

    /** By flag, for those whose value comes from the file. */
    private final Map<String, String> keys = new TreeMap<>();

    /** Takes the command as it was parsed without the file. Its flags win. A bad file is a wrong call, as a bad flag is. */
    static Configuration read(Path path, CommandSpec command) {
        try {
            return new Configuration(path, command);
        } catch (Failure failure) {
            throw Failure.wrongCall(failure.reason());
        }
    }

    private Configuration(Path path, CommandSpec command) {
        file = TomlFile.read(path);
        file.requireVersion(VERSION);
        CommandLine.ParseResult given = command.commandLine().getParseResult();
        Map<String, OptionSpec> options = new TreeMap<>();
        command.options().stream()
                .filter(option -> !NOT_SETTINGS.contains(option.longestName()))
                .forEach(option -> {
                    options.put(option.longestName().substring(2), option);
                    options.put(option.longestName().substring(2).replace('-', '_'), option);
                });
        file.refuseUnknown(Stream.concat(Stream.of(PORT, "version"), options.keySet().stream())
                .toList());
        options.forEach((key, option) -> {
            if (file.has(key) && !given.hasMatchedOption(option)) {
                take(key, option);
            }
        });
        List<String> typed = given.originalArgs();
        arguments.addAll(typed.subList(typed.indexOf(command.name()) + 1, typed.size()));
        if (given.matchedPositionals().isEmpty()) {
            arguments.addAll(file.texts(PORT));
        }
    }

    private void take(String key, OptionSpec option) {
        List<String> values = file.texts(key);
        keys.put(option.longestName(), key);
        if (option.arity().max() > 0) {
            values.forEach(value -> arguments.add(option.longestName() + "=" + value));
        } else if (values.equals(List.of("true"))) {
            arguments.add(option.longestName());
        } else if (!values.equals(List.of("false"))) {
            throw file.complaint(key, key + " must be true or false; mend it");
        }
    }

    /** Parses file and flags together into a fresh command, and checks it. A complaint about a key gains its line. */
    <T> T apply(T command, Consumer<T> check) {
        try {
            Parse.register(new CommandLine(command))
                    .setExpandAtFiles(false)
                    .parseArgs(arguments.toArray(String[]::new));
            check.accept(command);
            return command;
        } catch (CommandLine.ParameterException | Failure e) {
            String words = String.valueOf(e.getMessage());
            throw keys.keySet().stream()
                    .filter(flag ->
                            Pattern.compile(flag + "(?![\\w-])").matcher(words).find())
                    .min(Comparator.comparingInt(words::indexOf))
                    .map(flag -> Failure.wrongCall(file.where(keys.getOrDefault(flag, "")) + ": " + words))
                    .orElseGet(() -> e instanceof Failure failure ? failure : Failure.wrongCall(words));
        }
    }
}
