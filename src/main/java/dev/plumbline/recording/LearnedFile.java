package dev.plumbline.recording;

import dev.plumbline.calibration.Profile;
import dev.plumbline.calibration.TomlFile;
import dev.plumbline.estimation.Learned;
import dev.plumbline.estimation.constants.Policy;
import dev.plumbline.geometry.Vector3;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One board's learned state as TOML. Its key names the board, its mounting and its calibration. */
public final class LearnedFile {
    private static final int VERSION = 2;
    private static final double MOST_BIAS = 1;
    private static final double MOST_IRON = 1e5;

    private LearnedFile() {}

    public static String toml(Learned learned) {
        return "# What Plumbline has learned about one board, in the vehicle's axes. It is safe to delete.\nversion = "
                + VERSION + "\n" + values("", learned);
    }

    static String values(String prefix, Learned learned) {
        return Stream.of(
                        "gyro_bias = " + Profile.list(learned.gyroBias()),
                        "gyro_bias_sigma = " + learned.biasSigma(),
                        "confirmed = " + learned.confirmed(),
                        "hard_iron = " + Profile.list(learned.hardIron()),
                        "hard_iron_sigma = " + Profile.list(learned.hardIronSigma()))
                .map(line -> prefix + line + "\n")
                .collect(Collectors.joining());
    }

    public static Learned of(TomlFile file) {
        file.number("version", 1, VERSION);
        return of(file, "");
    }

    /** Values that come with no word of how well they were known. The hard iron may have been a passing magnet. */
    private static Learned unconfirmed(Vector3 gyroBias, Vector3 hardIron) {
        double sigma = hardIron.norm() / 2;
        return new Learned(gyroBias, Policy.KNOWN_BIAS, false, hardIron, new Vector3(sigma, sigma, sigma));
    }

    static Learned of(TomlFile file, String prefix) {
        Vector3 bias = file.vector(prefix + "gyro_bias");
        Vector3 iron = file.vector(prefix + "hard_iron");
        if (bias.norm() > MOST_BIAS) {
            throw file.complaint("gyro_bias", "gyro_bias is beyond any gyro's; delete the file");
        }
        Vector3 ironSigma = file.has(prefix + "confirmed") ? file.vector(prefix + "hard_iron_sigma") : Vector3.ZERO;
        if (iron.norm() + ironSigma.norm() > MOST_IRON) {
            throw file.complaint("hard_iron", "hard_iron is beyond any compass's range; delete the file");
        }
        // Version 1 had only those two, and so have the settings in the recordings of its time.
        return file.has(prefix + "confirmed")
                ? new Learned(
                        bias,
                        file.number(prefix + "gyro_bias_sigma", 0, MOST_BIAS),
                        file.texts(prefix + "confirmed").equals(List.of("true")),
                        iron,
                        ironSigma)
                : unconfirmed(bias, iron);
    }
}
