package dev.plumbline.settings;

import dev.plumbline.estimation.core.Learned;

/** One board's learned state as TOML. Its key names the board, its mounting and its calibration. */
public final class LearnedFile {
    private static final int VERSION = 1;
    private static final double MOST_BIAS = 1;

    private LearnedFile() {}

    public static String toml(Learned learned) {
        return "# What Plumbline has learned about one board, in the vehicle's axes. It is safe to delete.\nversion = "
                + VERSION + "\n" + values("", learned);
    }

    static String values(String prefix, Learned learned) {
        return prefix + "gyro_bias = " + Profile.list(learned.gyroBias()) + "\n" + prefix + "hard_iron = "
                + Profile.list(learned.hardIron()) + "\n";
    }

    public static Learned of(TomlFile file) {
        file.number("version", 1, VERSION);
        return of(file, "");
    }

    static Learned of(TomlFile file, String prefix) {
        Learned learned = new Learned(file.vector(prefix + "gyro_bias"), file.vector(prefix + "hard_iron"));
        if (learned.gyroBias().norm() > MOST_BIAS) {
            throw file.complaint("gyro_bias", "gyro_bias is beyond any gyro's; delete the file");
        }
        return learned;
    }
}
