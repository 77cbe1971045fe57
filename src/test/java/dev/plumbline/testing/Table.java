package dev.plumbline.testing;

import dev.plumbline.geometry.Quaternion;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;

/** A CSV file, read without any of the product's code. */
public record Table(List<String> names, List<List<String>> rows) {
    public static Table parse(String text) {
        List<List<String>> lines =
                text.lines().map(line -> List.of(line.split(",", -1))).toList();
        return new Table(lines.get(0), lines.subList(1, lines.size()));
    }

    public static Table read(Path file) throws IOException {
        return parse(new String(bytes(file), StandardCharsets.UTF_8));
    }

    public static byte[] bytes(Path file) throws IOException {
        try (InputStream raw = Files.newInputStream(file)) {
            return (file.toString().endsWith(".gz") ? new GZIPInputStream(raw) : raw).readAllBytes();
        }
    }

    public int size() {
        return rows.size();
    }

    public String text(int row, String name) {
        return rows.get(row).get(names.indexOf(name));
    }

    /** NaN for an empty cell or a missing column. */
    public double number(int row, String name) {
        return !names.contains(name) || text(row, name).isEmpty() ? Double.NaN : Double.parseDouble(text(row, name));
    }

    public Quaternion quaternion(int row) {
        return new Quaternion(number(row, "qw"), number(row, "qx"), number(row, "qy"), number(row, "qz"));
    }
}
