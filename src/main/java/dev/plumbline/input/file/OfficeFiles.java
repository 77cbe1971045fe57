package dev.plumbline.input.file;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.ZipFile;

/** Tells an Office file from other zip files, without loading the workbook libraries. */
public final class OfficeFiles {
    private OfficeFiles() {}

    public static boolean isZip(byte[] head) {
        return head.length >= 4 && Arrays.equals(head, 0, 4, new byte[] {'P', 'K', 3, 4}, 0, 4);
    }

    /** False too if it cannot be read; whatever opens it next will say why. */
    public static boolean isOffice(Path path) {
        if (!Files.isRegularFile(path)) {
            return false;
        }
        try (ZipFile zip = new ZipFile(path.toFile(), StandardCharsets.ISO_8859_1)) {
            return zip.getEntry("[Content_Types].xml") != null || zip.getEntry("META-INF/manifest.xml") != null;
        } catch (IOException e) {
            return false;
        }
    }
}
