package dev.plumbline.recording;

import dev.plumbline.calibration.Profile;
import dev.plumbline.calibration.TomlFile;
import dev.plumbline.framing.RecordFile;
import dev.plumbline.pipeline.PipelineSettings;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The records that a recording's file opens with, as far as they are sound.
 *
 * @param first whether a flight begins with it
 * @param flightStart null if it does not say: releases before 0.3.0 did not
 * @param settings the user's, on top of its own
 */
record Opening(
        boolean first,
        @Nullable Instant recordedAt,
        @Nullable Instant flightStart,
        PipelineSettings settings) {
    static Opening of(Path file, PipelineSettings given) {
        Map<Byte, ByteBuffer> found = new HashMap<>();
        RecordFile.read(file, (kind, payload) -> {
            found.putIfAbsent(kind, payload);
            return kind != RecordFile.BYTES && kind != RecordFile.STATE;
        });
        ByteBuffer start = found.getOrDefault(RecordFile.START, ByteBuffer.allocate(0));
        ByteBuffer text = found.get(RecordFile.SETTINGS);
        PipelineSettings settings = text == null ? given : given.over(SettingsText.parse(text(text)));
        text = found.get(RecordFile.PROFILE);
        if (text != null && given.profile().equals(Profile.NONE)) {
            settings = settings.withProfile(Profile.of(new TomlFile(file.toString(), text(text))));
        }
        // Every file but a flight's first has a state. One that a full disk has left with nothing belongs to no flight.
        boolean first = start.hasRemaining()
                ? start.get(0) == RecordFile.FIRST
                : !found.isEmpty() && !found.containsKey(RecordFile.STATE);
        return new Opening(first, instant(start, 1), instant(start, 1 + Long.BYTES), settings);
    }

    private static @Nullable Instant instant(ByteBuffer start, int at) {
        return start.limit() < at + Long.BYTES ? null : Instant.ofEpochMilli(start.getLong(at));
    }

    private static String text(ByteBuffer payload) {
        return StandardCharsets.UTF_8.decode(payload).toString();
    }
}
