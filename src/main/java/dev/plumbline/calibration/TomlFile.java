package dev.plumbline.calibration;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;

/** A TOML file whose every complaint names its line. */
public final class TomlFile {
    private static final int LONGEST = 1 << 20;

    private final String name;
    private final TomlParseResult toml;

    public TomlFile(String name, String text) {
        this.name = name;
        toml = Toml.parse(text.replace("\uFEFF", ""));
        if (toml.hasErrors()) {
            var error = toml.errors().get(0);
            throw Failure.of(name + ", line " + error.position().line() + ": damaged TOML (" + error.getMessage()
                    + "); mend that line");
        }
    }

    public static TomlFile read(Path path) {
        try (InputStream in = Files.newInputStream(path)) {
            byte[] bytes = in.readNBytes(LONGEST + 1);
            if (bytes.length > LONGEST) {
                throw Failure.of(path + " is over 1 MB, so it is no settings file; check the path");
            }
            return new TomlFile(path.toString(), new String(bytes, StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw Failure.reading(path, e);
        }
    }

    public String where(String key) {
        TomlPosition position = toml.inputPositionOf(key);
        return name + (position == null ? "" : ", line " + position.line());
    }

    public Failure complaint(String key, String words) {
        return Failure.of(where(key) + ": " + words);
    }

    public boolean has(String key) {
        return toml.contains(key);
    }

    /** A file from a later release is refused whole, rather than read in part. */
    public void requireVersion(int newest) {
        if (has("version") && number("version", 1, 1e6) > newest) {
            throw complaint("version", "this file is of a later version than " + newest + "; upgrade Plumbline");
        }
    }

    public void refuseUnknown(Collection<String> known) {
        for (String key : new TreeSet<>(toml.dottedKeySet())) {
            if (!known.contains(key)) {
                throw complaint(
                        key, "unknown key " + Words.quote(key) + "; did you mean " + Words.nearest(key, known) + "?");
            }
        }
    }

    /** Each value of a key, or of the list that it holds, as text. */
    public List<String> texts(String key) {
        Object value = toml.get(key);
        return value == null
                ? List.of()
                : (value instanceof TomlArray list ? list.toList() : List.of(value))
                        .stream().map(String::valueOf).toList();
    }

    public double number(String key, double least, double most) {
        if (toml.get(key) instanceof Number number && number.doubleValue() >= least && number.doubleValue() <= most) {
            return number.doubleValue();
        }
        throw wrong(key, "a number from " + least + " to " + most);
    }

    public Vector3 vector(String key) {
        return vector(key, toml.get(key));
    }

    public List<Vector3> vectors(String key, int count) {
        if (toml.get(key) instanceof TomlArray rows && rows.size() == count) {
            return rows.toList().stream().map(row -> vector(key, row)).toList();
        }
        throw wrong(key, count + " lists of three numbers");
    }

    private Vector3 vector(String key, @Nullable Object value) {
        if (value instanceof TomlArray list
                && list.size() == 3
                && list.toList().stream()
                        .allMatch(part -> part instanceof Number n && Math.abs(n.doubleValue()) < 1e6)) {
            return new Vector3(
                    ((Number) list.get(0)).doubleValue(),
                    ((Number) list.get(1)).doubleValue(),
                    ((Number) list.get(2)).doubleValue());
        }
        throw wrong(key, "three numbers in brackets");
    }

    private Failure wrong(String key, String wanted) {
        return has(key)
                ? complaint(key, key + " must be " + wanted + "; mend it")
                : complaint(key.replaceFirst("\\..*", ""), key + " is missing; it must be " + wanted);
    }
}
