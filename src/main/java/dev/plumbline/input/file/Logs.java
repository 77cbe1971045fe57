package dev.plumbline.input.file;

import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import dev.plumbline.support.Words;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Works out which recordings some names on a command line stand for. Nothing is refused until a log is opened. */
public final class Logs {
    private static final int MOST_ENTRIES = 200;

    private Logs() {}

    /** Each name is one log, unless they are all files of one sensor each, which together are one. */
    public static List<Log> of(List<String> names) {
        return ofFiles(names.stream().map(Log::file).toList());
    }

    static List<Log> ofFiles(List<Log> files) {
        if (files.size() > 1
                && files.size() <= SensorFile.Role.values().length
                && files.stream().allMatch(Logs::isPlainFile)) {
            List<SensorFile> sensors = sensors(files);
            if (sensors.stream().map(SensorFile::role).distinct().count() == files.size()) {
                List<Path> paths =
                        files.stream().flatMap(file -> file.paths().stream()).toList();
                String name = files.stream().map(Log::name).collect(Collectors.joining(" + "));
                return List.of(new Log(
                        name, files.get(0).stem(), paths, () -> join(name, sensors, metadataBeside(paths.get(0)))));
            }
        }
        return files.stream()
                .map(file -> new Log(file.name(), file.stem(), file.paths(), () -> open(file)))
                .toList();
    }

    /** For commands that take a single recording. */
    public static Log one(List<String> names) {
        List<Log> logs = of(names);
        if (logs.size() != 1) {
            throw Failure.wrongCall("name one log; several files go together only if each holds a different sensor");
        }
        return logs.get(0);
    }

    private static List<Log> metadataBeside(Path file) {
        Path metadata = file.resolveSibling("Metadata.csv");
        return Files.isRegularFile(metadata) ? List.of(Log.file(metadata)) : List.of();
    }

    private static boolean isPlainFile(Log file) {
        return file.paths().size() == 1 && Files.isRegularFile(file.paths().get(0));
    }

    private static LogInput open(Log file) {
        try {
            if (file.paths().size() == 1 && Files.isDirectory(file.paths().get(0))) {
                try (Stream<Path> inside = Files.list(file.paths().get(0))) {
                    return choose(
                            file,
                            inside.filter(Files::isRegularFile)
                                    .limit(MOST_ENTRIES + 1)
                                    .map(Log::file)
                                    .toList());
                }
            }
            if (isPlainFile(file) && isZip(file.paths().get(0))) {
                return choose(file, entries(file.paths().get(0)));
            }
        } catch (ZipException e) {
            throw Failure.of(file.name() + " is a damaged zip file; export it again");
        } catch (IOException e) {
            throw Failure.reading(file.name(), e);
        }
        // A lone x, y, z file is still recognised, so that the user can be told what is missing.
        List<SensorFile> lone = isPlainFile(file) ? sensors(List.of(file)) : List.of();
        return lone.isEmpty() || lone.get(0).named() ? file.open() : join(file.name(), lone, List.of());
    }

    /** A workbook is a zip file too, but is one log. */
    private static boolean isZip(Path path) throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            return OfficeFiles.isZip(in.readNBytes(4)) && !OfficeFiles.isOffice(path);
        }
    }

    /** Entries are streamed, and never unpacked to disk. */
    private static List<Log> entries(Path path) throws IOException {
        try (ZipFile zip = new ZipFile(path.toFile(), StandardCharsets.ISO_8859_1)) {
            return zip.stream()
                    .filter(entry -> !entry.isDirectory() && !entry.getName().contains("__MACOSX"))
                    .limit(MOST_ENTRIES + 1)
                    .map(entry -> {
                        String name = path + ":" + Words.quote(entry.getName());
                        return new Log(
                                name,
                                Log.stem(entry.getName().replaceFirst(".*/", "")),
                                List.of(),
                                () -> LogInput.of(name, entry.getSize(), () -> entry(path, entry.getName())));
                    })
                    .toList();
        }
    }

    private static InputStream entry(Path path, String name) throws IOException {
        ZipFile zip = new ZipFile(path.toFile(), StandardCharsets.ISO_8859_1);
        return new BufferedInputStream(zip.getInputStream(zip.getEntry(name))) {
            @Override
            public void close() throws IOException {
                zip.close();
            }
        };
    }

    private static LogInput choose(Log container, List<Log> files) {
        if (files.size() > MOST_ENTRIES) {
            throw Failure.of(container.name() + " holds over " + MOST_ENTRIES + " files; name the ones to read");
        }
        List<SensorFile> sensors = sensors(files);
        if (sensors.stream().anyMatch(sensor -> sensor.role() != SensorFile.Role.LOCATION)) {
            return join(container.name(), sensors, files);
        }
        // A ROS 2 bag is a folder with a description beside the log.
        List<Log> logs =
                files.stream().filter(file -> !file.stem().equals("metadata")).toList();
        if (logs.size() == 1) {
            return logs.get(0).open();
        }
        throw Failure.of(
                container.name() + " is not a phone's export, with a file for each sensor; name the logs in it");
    }

    private static List<SensorFile> sensors(List<Log> files) {
        List<SensorFile> sensors = new ArrayList<>();
        for (Log file : files) {
            try {
                SensorFile.of(file).ifPresent(sensors::add);
            } catch (Failure unreadable) {
                // Then it is no sensor's file. If it is wanted as a log, opening it will say what is wrong.
            }
        }
        return sensors;
    }

    private static LogInput join(String name, List<SensorFile> sensors, List<Log> beside) {
        boolean inverted =
                beside.stream().filter(file -> file.stem().equals("Metadata")).anyMatch(Logs::saysUnstandardisedIos);
        return LogInput.of(name, 0, () -> new JoinedSensors(sensors, inverted ? -1 : 1));
    }

    /** Sensor Logger's Metadata.csv: a header, and one row. */
    private static boolean saysUnstandardisedIos(Log metadata) {
        try (LogInput input = metadata.open()) {
            byte[] bytes = new byte[4096];
            String text = new String(bytes, 0, Math.max(0, input.read(bytes, Notices.NONE)), StandardCharsets.UTF_8);
            return Pattern.compile("(?i),ios\\b").matcher(text).find()
                    && !Pattern.compile("(?im),true\\s*(,|$)").matcher(text).find();
        }
    }
}
