package dev.plumbline.recording;

import dev.plumbline.calibration.TomlFile;
import dev.plumbline.estimation.Learned;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.output.file.Modes;
import dev.plumbline.output.file.SafeFile;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What outlives a run: each board's learned state, and the calibration that the page's buttons make. */
public final class StateFolder {
    private static final String SUFFIX = ".state.toml";
    private static final long SAVE_NANOS = TimeUnit.SECONDS.toNanos(60);

    private static final int MOST_BOARDS = 32;

    private final Path folder;
    private final Notices notices;
    private @Nullable Learned newest;
    private String key = "";
    private long savedAt = System.nanoTime() - SAVE_NANOS;
    private volatile String lastError = "";

    public StateFolder(Path folder, Notices notices) {
        this.folder = folder;
        this.notices = notices;
    }

    /** Why the last save failed; empty if it did not. Any thread may ask. */
    public Optional<String> trouble() {
        return Optional.of(lastError).filter(error -> !error.isEmpty());
    }

    public Path profileFile() {
        return folder.resolve("calibration.toml");
    }

    /** The most recently saved, by key. A damaged file is set aside. */
    public Map<String, Learned> load() {
        Map<String, Learned> learned = new HashMap<>();
        try (Stream<Path> files = Files.list(Modes.makePrivateFolder(folder))) {
            for (Path file : files.filter(
                            path -> String.valueOf(path.getFileName()).matches("[\\w-]+" + Pattern.quote(SUFFIX)))
                    .sorted(Comparator.comparingLong(path -> -path.toFile().lastModified()))
                    .limit(MOST_BOARDS)
                    .toList()) {
                Modes.keepOthersOut(file);
                try {
                    learned.put(
                            String.valueOf(file.getFileName()).replace(SUFFIX, ""),
                            LearnedFile.of(TomlFile.read(file)));
                } catch (Failure damage) {
                    Files.move(
                            file,
                            file.resolveSibling(file.getFileName() + ".damaged"),
                            StandardCopyOption.REPLACE_EXISTING);
                    notices.say("set aside a damaged state file, and starting without it: " + damage.reason());
                }
            }
        } catch (IOException | UncheckedIOException e) {
            IOException cause = e instanceof UncheckedIOException listing
                    ? Objects.requireNonNull(listing.getCause())
                    : (IOException) e;
            notices.say(Failure.writing(folder, cause).reason() + "; carrying on with nothing learned");
        }
        return learned;
    }

    /** Call now and then. It notes a sound estimate, and saves it once a minute. */
    public synchronized void follow(Estimate estimate, String board) {
        note(estimate, board);
        if (System.nanoTime() - savedAt >= SAVE_NANOS) {
            save();
        }
    }

    /** Keeps what the estimate has learned, if it is sound, for the next {@link #save}. */
    public synchronized void note(Estimate estimate, String board) {
        estimate.learned().ifPresent(sound -> {
            newest = sound;
            key = board;
        });
    }

    public synchronized void save() {
        if (newest == null) {
            return;
        }
        savedAt = System.nanoTime();
        try {
            Path file = folder.resolve(key + SUFFIX);
            SafeFile.makeFolderFor(file);
            SafeFile.replace(file, LearnedFile.toml(newest), SafeFile.Kind.STATE);
            lastError = "";
            newest = null;
        } catch (Failure failure) {
            if (!failure.reason().equals(lastError)) {
                notices.say(failure.reason());
            }
            lastError = failure.reason();
        }
    }
}
