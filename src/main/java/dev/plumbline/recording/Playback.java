package dev.plumbline.recording;

import dev.plumbline.calibration.Profile;
import dev.plumbline.calibration.TomlFile;
import dev.plumbline.estimation.Learned;
import dev.plumbline.framing.RecordFile;
import dev.plumbline.imu.event.Event;
import dev.plumbline.imu.event.FixQuality;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.imu.event.ScalarEvent;
import dev.plumbline.input.InputFault;
import dev.plumbline.input.ReadingOptions;
import dev.plumbline.input.Tally;
import dev.plumbline.pipeline.Pipeline;
import dev.plumbline.pipeline.PipelineSettings;
import dev.plumbline.support.Notices;
import dev.plumbline.support.Words;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Plays the flight recorder's files through a pipeline, exactly as things happened. */
final class Playback implements RecordFile.Listener {
    private final PipelineSettings given;

    private final Function<PipelineSettings, Pipeline> build;
    private final Tally tally;
    private final Notices notices;
    private final BooleanSupplier carryOn;
    private final List<ByteBuffer> head = new ArrayList<>();
    private final byte[] buffer = new byte[1 << 13];
    private PipelineSettings settings;
    private @Nullable Pipeline pipeline;
    private @Nullable Learned learned;
    private boolean followsOn;
    private boolean overridden;
    private String file = "";

    /** Of the file being played. */
    private boolean opened;

    private boolean damaged;
    private boolean hasSettings;
    private boolean hasProfile;

    /** Whether an earlier release recorded it. */
    private boolean older;

    /** Each estimating flag that the user gave replaces the recorded one. */
    Playback(
            PipelineSettings given,
            Function<PipelineSettings, Pipeline> build,
            Tally tally,
            Notices notices,
            BooleanSupplier carryOn) {
        this.given = given;
        this.build = build;
        this.tally = tally;
        this.notices = notices;
        this.carryOn = carryOn;
        settings = given;
    }

    void play(List<Path> files) {
        if (!given.reading().equals(ReadingOptions.NONE)) {
            notices.say(
                    "a recording is read as it was live, so the reading flags have no effect; --export gives a log that takes them");
        }
        long previous = -1;
        for (int i = 0; i < files.size() && carryOn.getAsBoolean(); i++) {
            file = String.valueOf(files.get(i).getFileName());
            followsOn &= RecordFile.number(files.get(i)) == previous + 1;
            previous = RecordFile.number(files.get(i));
            opened = damaged = hasSettings = hasProfile = false;
            RecordFile.read(files.get(i), this);
            followsOn = opened && !damaged;
        }
        end();
    }

    @Override
    public boolean onRecord(byte kind, ByteBuffer payload) {
        if (!opened) {
            start(kind == RecordFile.START ? payload : ByteBuffer.allocate(0));
        }
        hasSettings |= kind == RecordFile.SETTINGS;
        hasProfile |= kind == RecordFile.PROFILE;
        switch (kind) {
            case RecordFile.SETTINGS -> settings = chosen(SettingsText.parse(text(payload)));
            case RecordFile.PROFILE -> settings = settings.withProfile(profile(payload));
            case RecordFile.HEAD -> head.add(payload);
            case RecordFile.LEARNED -> learned = LearnedFile.of(new TomlFile(file, text(payload)));
            case RecordFile.STATE -> resume(payload);
            case RecordFile.BYTES -> feed(pipeline(), payload);
            case RecordFile.GNSS -> pipeline().receive(fix(payload));
            case RecordFile.SCALAR -> scalar(payload).ifPresent(pipeline()::receive);
            case RecordFile.RESTART -> pipeline().restart(profile(payload));
            case RecordFile.QNH ->
                pipeline().setAltimeter(Double.isNaN(given.qnh()) ? payload.getDouble() : given.qnh());
            case RecordFile.BREAK -> pipeline().finish();
            default -> {}
        }
        return carryOn.getAsBoolean();
    }

    @Override
    public void onDamage(int place, int length, boolean last) {
        // A power cut leaves the last record unfinished, and nothing after it to lose.
        boolean cut = last && length <= RecordFile.OVERHEAD + buffer.length;
        if (!damaged) {
            notices.say(
                    cut
                            ? file
                                    + " is cut short or damaged at its end, as after a power cut; it was read up to there"
                            : file + " is damaged at byte " + place + "; " + Words.count(length, "byte")
                                    + " of it are lost, and the rest was read");
        }
        damaged = true;
        tally.count(InputFault.DAMAGED_RECORDING, 1);
        if (pipeline != null && opened && !last) {
            pipeline.skipAhead();
        }
    }

    /** The start record's payload is empty if that is lost. */
    private void start(ByteBuffer record) {
        opened = true;
        head.clear();
        learned = null;
        older = record.hasRemaining() ? record.remaining() < 1 + 2 * Long.BYTES : older;
        byte before = record.hasRemaining() ? record.get(0) : RecordFile.FIRST;
        if (before == RecordFile.AFTER_DROP) {
            notices.say("the recorder dropped some input before " + file + "; the attitude is exact again from there");
        }
        if (before != RecordFile.CONTINUES || !followsOn) {
            end();
        }
    }

    private PipelineSettings chosen(PipelineSettings recorded) {
        PipelineSettings both = given.over(recorded);
        boolean differs = !SettingsText.of(both).equals(SettingsText.of(recorded))
                || !given.profile().equals(Profile.NONE);
        if (differs && !overridden) {
            notices.say("the flags change the recording's settings, so the attitude will differ from the live one");
        }
        overridden = differs;
        return both;
    }

    private Profile profile(ByteBuffer payload) {
        return given.profile().equals(Profile.NONE) ? Profile.of(new TomlFile(file, text(payload))) : given.profile();
    }

    /** A file that does not follow on from one already played starts from the state that it opens with. */
    private void resume(ByteBuffer payload) {
        if (pipeline != null) {
            return;
        }
        SavedState state = SavedState.decode(payload);
        pipeline = primed();
        boolean readsOn = state.restoreReading(pipeline);
        if (!readsOn) {
            pipeline = primed();
            pipeline.skipAhead();
        }
        boolean exact = !overridden && !given.smooth();
        if (exact && !(readsOn && state.restoreEstimator(pipeline))) {
            notices.say(
                    file + " opens with the state of another release, so the estimator aligns afresh on its samples");
        }
        if (learned != null && !overridden) {
            pipeline.recall(learned);
        }
    }

    private Pipeline primed() {
        if (damaged && !(hasSettings && hasProfile)) {
            notices.say(file + " has lost its " + (hasSettings ? "calibration" : "settings") + ", so "
                    + (hasSettings
                            ? "give --calibration if it had one"
                            : "give --mount and any other flags that it was recorded with"));
        }
        Pipeline fresh = build.apply(settings);
        if (older) {
            fresh.tolerateAnyClock();
        }
        fresh.quietly(() -> head.forEach(chunk -> feed(fresh, chunk.duplicate())));
        return fresh;
    }

    private Pipeline pipeline() {
        if (pipeline == null) {
            pipeline = primed();
            // Only a file whose state is damaged has a head here.
            if (!head.isEmpty()) {
                pipeline.skipAhead();
            }
        }
        return pipeline;
    }

    private void feed(Pipeline into, ByteBuffer payload) {
        double arrival = payload.getDouble();
        int length = payload.remaining();
        payload.get(buffer, 0, length);
        into.accept(buffer, length, arrival);
    }

    private void end() {
        if (pipeline != null) {
            pipeline.endEstimate();
        }
        pipeline = null;
    }

    private static GnssFix fix(ByteBuffer payload) {
        GnssFix fix = new GnssFix()
                .groundSpeed(payload.getDouble())
                .track(payload.getDouble())
                .variation(payload.getDouble());
        // The record may end here.
        if (payload.hasRemaining()) {
            fix.verticalSpeed(payload.getDouble()).position(payload.getDouble(), payload.getDouble());
            fix.altitude(payload.getDouble()).utc(payload.getDouble());
            fix.satellites(payload.getDouble()).hdop(payload.getDouble()).geoid(payload.getDouble());
            int quality = Byte.toUnsignedInt(payload.get());
            fix.quality(quality < FixQuality.values().length ? FixQuality.values()[quality] : FixQuality.UNKNOWN);
        }
        return fix;
    }

    /** Empty for a kind that only a later release knows. */
    private static Optional<Event> scalar(ByteBuffer payload) {
        double value = payload.getDouble();
        String label = text(payload);
        return Event.Kind.ALL.stream()
                .filter(kind -> kind.label.equals(label))
                .findFirst()
                .map(kind -> kind.create() instanceof ScalarEvent scalar ? scalar.set(Double.NaN, value) : null);
    }

    private static String text(ByteBuffer payload) {
        return StandardCharsets.UTF_8.decode(payload).toString();
    }
}
