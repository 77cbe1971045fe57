package dev.plumbline.input.file;

import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import dev.plumbline.support.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the logs among many files and folders, pairs the files that hold one sensor each, and names each log. */
public final class Study {
    /** The table that {@code replay --out-dir} writes beside its results. */
    public static final String SUMMARY = "summary.csv";

    /** {@code place} is a relative path that ends in the log's stem, for its outputs. */
    public record Entry(Log log, Path place) {}

    /** What differs between the names of one recording's files: the sensor, and its rate. */
    private static final Pattern SENSOR =
            Pattern.compile("(?i)[ _.-]*((total|linear)?[ _-]?acc(el(erometer|eration)?)?|gyr(o(scope)?)?|gravity"
                    + "|mag(n(etometer|etic[ _-]?field)?)?|compass|location|\\d+(\\.\\d+)?Hz)");

    /** Documents, pictures, programs and Plumbline's own results. */
    private static final Pattern NO_LOG = Pattern.compile("(?i)summary\\.csv|readme.*|licen[cs]e.*"
            + "|.*\\.(attitude\\.csv|md|pdf|docx?|html|toml|ya?ml|png|jpe?g|mp4|gpx|kml|py|sh|m|ipynb)");

    private final List<Entry> found = new ArrayList<>();
    private final List<Path> searched = new ArrayList<>();
    private final List<Path> passedOver = new ArrayList<>();

    private Study() {}

    /**
     * Each log's place is its bare stem, unless a folder was searched or two stems are the same. Then the places mirror
     * the folders below the one that holds them all.
     */
    public static List<Entry> of(List<String> names, Notices notices) {
        Study study = new Study();
        List<Log> logs = Logs.of(names);
        if (logs.size() < names.size()) {
            return List.of(new Entry(logs.get(0), Path.of(logs.get(0).stem())));
        }
        study.addFiles(logs.stream().filter(log -> !isFolder(log)).toList());
        logs.stream().filter(Study::isFolder).forEach(folder -> study.addFolder(folder, true));
        if (!study.passedOver.isEmpty()) {
            notices.say("passed over " + Words.count(study.passedOver.size(), "name") + " not taken for a log, such as "
                    + Words.quote(study.passedOver.get(0).toString()));
        }
        if (study.found.isEmpty()) {
            throw Failure.of("there are no logs in " + String.join(", ", names) + "; check the path");
        }
        return study.placed();
    }

    private static boolean isFolder(Log log) {
        return !log.paths().isEmpty() && Files.isDirectory(log.paths().get(0));
    }

    /** The folder that a log lies in, as an absolute path. */
    private static Path parent(Log log) {
        Path path = log.paths().isEmpty() ? Path.of(log.stem()) : log.paths().get(0);
        return path.toAbsolutePath().normalize().resolveSibling(".").normalize();
    }

    /** The stem without its sensor's name; empty for a file such as {@code Gyroscope.csv}. */
    private static String shared(Log file) {
        return SENSOR.matcher(file.stem()).replaceAll("").replaceAll("^[ _.-]+|[ _.-]+$", "");
    }

    private void add(Log log) {
        found.add(new Entry(log, parent(log).resolve(log.stem())));
    }

    /** Files go together if their names differ only by the sensor, and {@link Logs} finds another sensor in each. */
    private void addFiles(List<Log> files) {
        Map<Path, List<Log>> groups = files.stream()
                .collect(Collectors.groupingBy(
                        file -> parent(file).resolve(shared(file)), LinkedHashMap::new, Collectors.toList()));
        groups.forEach((place, group) -> {
            List<Log> logs = group.size() == 1
                            || group.stream().anyMatch(log -> log.paths().isEmpty())
                    ? group
                    : Logs.ofFiles(group.stream()
                            .map(log -> Log.file(log.paths().get(0)))
                            .toList());
            if (logs.size() < group.size()) {
                Log joined = logs.get(0);
                String stem = String.valueOf(place.getFileName());
                found.add(new Entry(new Log(joined.name(), stem, joined.paths(), joined.opener()), place));
            } else {
                group.forEach(this::add);
            }
        });
    }

    /** A folder may be a log itself, as a recorder's or a phone's export is, and hold others as well. */
    private void addFolder(Log folder, boolean named) {
        Path path = folder.paths().get(0);
        List<Path> inside;
        try {
            inside = list(path);
        } catch (IOException e) {
            // Opening it names the cause, in a row of its own.
            add(folder);
            return;
        }
        List<Path> folders = inside.stream()
                .filter(each -> Files.isDirectory(each, LinkOption.NOFOLLOW_LINKS))
                .toList();
        List<Path> recordings = folder.recordings();
        List<Log> files = inside.stream()
                .filter(each -> mayBeLog(each) && !recordings.contains(each))
                .map(Study::log)
                .toList();
        boolean export = recordings.isEmpty()
                && files.stream().filter(file -> shared(file).isEmpty()).count() > 1;
        if (recordings.isEmpty() && named && folders.isEmpty() && !export && isOneLog(files, inside)) {
            add(folder);
            return;
        }
        // An export's other files are its location, battery and the like.
        List<Log> others = files.stream()
                .filter(file -> !export
                        || (!shared(file).isEmpty()
                                && ExistingLog.isWhole(file.paths().get(0))))
                .toList();
        if (export || !recordings.isEmpty()) {
            if (others.isEmpty() && folders.isEmpty()) {
                add(folder);
                return;
            }
            found.add(new Entry(folder, path.toAbsolutePath().normalize().resolve(folder.stem())));
        }
        searched.add(path.toAbsolutePath().normalize());
        inside.stream()
                .filter(each -> !mayBeLog(each) && !folders.contains(each))
                .forEach(passedOver::add);
        addFiles(others);
        folders.forEach(each -> addFolder(log(each), false));
    }

    /** A folder that the user named stands for its only file, or for the only recording that its files make up. */
    private static boolean isOneLog(List<Log> files, List<Path> inside) {
        return files.size() == 1
                ? inside.size() == 1
                : Logs.ofFiles(files.stream()
                                        .map(log -> Log.file(log.paths().get(0)))
                                        .toList())
                                .size()
                        == 1;
    }

    private static boolean mayBeLog(Path path) {
        return Files.isRegularFile(path)
                && !NO_LOG.matcher(String.valueOf(path.getFileName())).matches();
    }

    private static Log log(Path path) {
        return Logs.ofFiles(List.of(Log.file(path))).get(0);
    }

    private static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> inside = Files.list(folder)) {
            return inside.filter(path -> !String.valueOf(path.getFileName()).startsWith("."))
                    .sorted()
                    .toList();
        }
    }

    private List<Entry> placed() {
        boolean flat = searched.isEmpty()
                && found.stream().map(member -> member.log.stem()).distinct().count() == found.size();
        Path root = Stream.concat(
                        searched.stream(),
                        found.stream()
                                .map(member -> member.place.resolveSibling(".").normalize()))
                .reduce(Study::common)
                .orElseThrow();
        return found.stream()
                .map(member -> new Entry(member.log, flat ? Path.of(member.log.stem()) : root.relativize(member.place)))
                .toList();
    }

    private static Path common(Path a, Path b) {
        Path parent = a.getParent();
        return b.startsWith(a) || parent == null ? a : common(parent, b);
    }
}
