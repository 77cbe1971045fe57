package dev.plumbline.daemon;

import dev.plumbline.calibration.Profile;
import dev.plumbline.calibration.TomlFile;
import dev.plumbline.imu.sensor.Calibration;
import dev.plumbline.output.file.SafeFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The profile in force, and the file that keeps it, which {@code calibrate} or an editor may change at any time. */
final class ProfileStore {
    private final @Nullable Path file;
    private volatile Profile inForce;

    ProfileStore(Profile initial, @Nullable Path file) {
        this.file = file;
        inForce = initial;
    }

    Profile inForce() {
        return inForce;
    }

    boolean saves() {
        return file != null;
    }

    /** Changes what the file holds now. One that is damaged, or for another chip, is refused and left as it is. */
    synchronized Profile change(String chip, UnaryOperator<Calibration> how) {
        Profile newest = file != null && Files.exists(file) ? Profile.of(TomlFile.read(file)) : inForce;
        newest.requireChip(chip);
        Calibration changed = how.apply(newest.calibration());
        Profile result = newest.with(chip.isEmpty() ? changed : changed.withChip(chip));
        if (file != null) {
            SafeFile.makeFolderFor(file);
            SafeFile.replace(file, result.toml(), SafeFile.Kind.PRIVATE_PROFILE);
        }
        inForce = result;
        return result;
    }
}
