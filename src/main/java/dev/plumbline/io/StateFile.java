package dev.plumbline.io;

import dev.plumbline.calibration.TomlFile;
import dev.plumbline.estimation.Learned;
import dev.plumbline.output.file.SafeFile;
import dev.plumbline.recording.LearnedFile;
import dev.plumbline.support.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Keeps what an estimator has {@link Learned} from one run to the next, in the format of {@code plumbline run --state}. */
public final class StateFile {
    private StateFile() {}

    /** Replaces the file at once, so that a power cut leaves the old one or the new. */
    public static void save(Path file, Learned learned) throws IOException {
        try {
            SafeFile.makeFolderFor(file);
            SafeFile.replace(file, LearnedFile.toml(learned), SafeFile.Kind.STATE);
        } catch (Failure failure) {
            throw new IOException(failure.reason(), failure);
        }
    }

    /**
     * Returns what was saved, or empty if there is no such file, as at the first start.
     *
     * @throws IOException if it cannot be read or is damaged
     */
    public static Optional<Learned> load(Path file) throws IOException {
        try {
            return Files.notExists(file) ? Optional.empty() : Optional.of(LearnedFile.of(TomlFile.read(file)));
        } catch (Failure failure) {
            throw new IOException(failure.reason(), failure);
        }
    }
}
