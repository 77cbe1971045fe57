package dev.plumbline.pipeline;

import dev.plumbline.log.Log;
import dev.plumbline.log.RecordFile;
import dev.plumbline.settings.PipelineSettings;
import dev.plumbline.settings.Profile;
import dev.plumbline.settings.SettingsText;
import dev.plumbline.settings.TomlFile;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One flight: what the recorder kept from one start of the daemon to the next. Any other log is one flight as a whole.
 *
 * @param number its place among the flights of its folder, from 1
 * @param recordedAt by the recorder's clock; null for any other log
 * @param settings those in force: the user's, on top of a recording's own. A replay takes the user's alone
 */
public record Sortie(Log log, int number, @Nullable Instant recordedAt, PipelineSettings settings) {
    /** The flights of a log, oldest first. There is always at least one. */
    public static List<Sortie> of(Log log, PipelineSettings given) {
        List<Opening> openings = new ArrayList<>();
        List<List<Path>> files = new ArrayList<>();
        for (Path file : log.recordings()) {
            Opening opening = new Opening(file, given);
            RecordFile.read(file, opening);
            if (opening.first || files.isEmpty()) {
                openings.add(opening);
                files.add(new ArrayList<>());
            }
            files.get(files.size() - 1).add(file);
        }
        if (files.isEmpty()) {
            return List.of(new Sortie(log, 1, null, given));
        }
        return IntStream.range(0, files.size())
                .mapToObj(i -> new Sortie(
                        files.size() == 1 ? log : part(log, i + 1, files.get(i)),
                        i + 1,
                        openings.get(i).recordedAt,
                        openings.get(i).settings))
                .toList();
    }

    private static Log part(Log log, int number, List<Path> files) {
        return new Log(log.name() + ", flight " + number, log.stem() + tag(number), List.copyOf(files), log.opener());
    }

    private static String tag(int number) {
        return ".flight-" + number;
    }

    /** This flight's share of an output that was named for several: {@code a.csv} gives {@code a.flight-2.csv}. */
    public Path file(Path named) {
        String name = String.valueOf(named.getFileName());
        return named.resolveSibling(name.replaceFirst("(?<=.)((\\.\\w+)??(\\.gz)?)$", tag(number) + "$1"));
    }

    /** Reads the records that a file opens with, and no further. */
    private static final class Opening implements RecordFile.Listener {
        private final Path file;
        private final PipelineSettings given;
        private PipelineSettings settings;
        private @Nullable Instant recordedAt;
        private boolean first;

        Opening(Path file, PipelineSettings given) {
            this.file = file;
            this.given = given;
            settings = given;
        }

        @Override
        public boolean onRecord(byte kind, ByteBuffer payload) {
            if (kind == RecordFile.START && payload.remaining() > Long.BYTES) {
                first = payload.get() == RecordFile.FIRST;
                recordedAt = Instant.ofEpochSecond(payload.getLong() / 1000);
            } else if (kind == RecordFile.SETTINGS) {
                settings = given.over(SettingsText.parse(text(payload)));
            } else if (kind == RecordFile.PROFILE && given.profile().equals(Profile.NONE)) {
                settings = settings.withProfile(Profile.of(new TomlFile(file.toString(), text(payload))));
            }
            return kind < RecordFile.PROFILE;
        }

        private static String text(ByteBuffer payload) {
            return StandardCharsets.UTF_8.decode(payload).toString();
        }
    }
}
