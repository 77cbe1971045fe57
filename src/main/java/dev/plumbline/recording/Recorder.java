package dev.plumbline.recording;

import dev.plumbline.calibration.Profile;
import dev.plumbline.framing.RecordFile;
import dev.plumbline.imu.event.Event;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.imu.event.ScalarEvent;
import dev.plumbline.input.Tally;
import dev.plumbline.pipeline.Pipeline;
import dev.plumbline.pipeline.PipelineSettings;
import dev.plumbline.support.Notices;
import dev.plumbline.support.Words;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** The flight recorder: everything that goes into a live pipeline, in the order that it does. On the reader's thread. */
public final class Recorder implements AutoCloseable {
    private static final int FILES = 16;
    private static final long LARGEST_FILE = 16 << 20;

    /** After a drop, a new file is tried no more often than this. */
    private static final long RETRY_NANOS = TimeUnit.SECONDS.toNanos(3);

    private final Pipeline pipeline;
    private final String settings;
    private final double firstQnh;
    private final RecordWriter writer;
    private final long fileBytes;
    private final Tally tally;
    private final Notices notices;
    private final ByteBuffer payload = ByteBuffer.allocate(1 << 13);
    private final long flightStart = System.currentTimeMillis();
    private byte before;
    private boolean recording;
    private long written;
    private long triedAt = System.nanoTime() - RETRY_NANOS;

    /** The folder's recordings are kept under {@code totalBytes}. */
    public Recorder(
            Path folder, long totalBytes, Pipeline pipeline, PipelineSettings settings, Tally tally, Notices notices) {
        this.pipeline = pipeline;
        // One that is switched on in mid-stream opens with the state, so that its replay is exact too.
        before = pipeline.isRecognised() ? RecordFile.AFTER_DROP : RecordFile.FIRST;
        this.settings = SettingsText.of(settings);
        firstQnh = settings.qnh();
        this.tally = tally;
        this.notices = notices;
        fileBytes = Math.min(LARGEST_FILE, totalBytes / FILES);
        writer = new RecordWriter(folder, totalBytes, notices);
    }

    /** Call each of these before the pipeline gets the same thing. */
    public void bytes(byte[] bytes, int length, double arrival) {
        if (length > 0 && isReady()) {
            add(
                    RecordFile.BYTES,
                    payload.clear().putDouble(arrival).put(bytes, 0, length).flip());
        }
    }

    public void receive(Event event) {
        if (event instanceof ScalarEvent scalar && isReady()) {
            add(
                    RecordFile.SCALAR,
                    payload.clear()
                            .putDouble(scalar.value())
                            .put(scalar.kind().label.getBytes(StandardCharsets.US_ASCII))
                            .flip());
        } else if (event instanceof GnssFix fix && isReady()) {
            add(
                    RecordFile.GNSS,
                    payload.clear()
                            .putDouble(fix.groundSpeed())
                            .putDouble(fix.track())
                            .putDouble(fix.variation())
                            .putDouble(fix.verticalSpeed())
                            .putDouble(fix.latitude())
                            .putDouble(fix.longitude())
                            .putDouble(fix.altitude())
                            .putDouble(fix.utc())
                            .putDouble(fix.satellites())
                            .putDouble(fix.hdop())
                            .putDouble(fix.geoid())
                            .put((byte) fix.quality().ordinal())
                            .flip());
        }
    }

    public void restart(Profile profile) {
        if (isReady()) {
            add(RecordFile.RESTART, StandardCharsets.UTF_8.encode(profile.toml()));
        }
    }

    public void setAltimeter(double pascals) {
        if (isReady()) {
            add(RecordFile.QNH, payload.clear().putDouble(pascals).flip());
        }
    }

    public void streamBreak() {
        if (recording && isReady()) {
            add(RecordFile.BREAK, payload.clear().flip());
        }
    }

    private boolean isReady() {
        if (writer.takeFailure()) {
            drop();
        }
        if (recording ? written >= fileBytes : System.nanoTime() - triedAt >= RETRY_NANOS) {
            beginFile();
        }
        if (!recording) {
            tally.countRecorderDrop();
        }
        return recording;
    }

    private void beginFile() {
        triedAt = System.nanoTime();
        recording = true;
        written = 0;
        add(
                RecordFile.START,
                payload.clear()
                        .put(before)
                        .putLong(System.currentTimeMillis())
                        .putLong(flightStart)
                        .flip());
        add(RecordFile.SETTINGS, StandardCharsets.UTF_8.encode(settings));
        add(RecordFile.PROFILE, StandardCharsets.UTF_8.encode(pipeline.profile().toml()));
        pipeline.head((bytes, offset, length, arrival) -> add(
                RecordFile.HEAD,
                payload.clear().putDouble(arrival).put(bytes, offset, length).flip()));
        if (before != RecordFile.FIRST) {
            pipeline.learned()
                    .ifPresent(learned ->
                            add(RecordFile.LEARNED, StandardCharsets.UTF_8.encode(LearnedFile.toml(learned))));
            add(RecordFile.STATE, SavedState.of(pipeline).encode());
        }
        if (Double.compare(pipeline.qnh(), firstQnh) != 0) {
            add(RecordFile.QNH, payload.clear().putDouble(pipeline.qnh()).flip());
        }
        before = recording ? RecordFile.CONTINUES : before;
        // A large opening must not make every file end as soon as it has begun.
        written = Math.min(written, fileBytes / 2);
    }

    private void add(byte kind, ByteBuffer content) {
        written += content.remaining() + RecordFile.OVERHEAD;
        if (recording && !writer.add(kind, content)) {
            if (tally.recorderDrops() == 0) {
                notices.say("the disk is too slow, so part of the recording is lost; the attitude carries on");
            }
            tally.countRecorderDrop();
            drop();
        }
    }

    /** Why it is not recording now; empty if it is. Any thread may ask. */
    public Optional<String> trouble() {
        return writer.trouble();
    }

    /** For the user. Any thread may ask. */
    public String describe() {
        String lost =
                tally.recorderDrops() == 0 ? "" : "; " + Words.count(tally.recorderDrops(), "piece") + " of input lost";
        return trouble()
                        .map(why -> "not recording: " + why)
                        .orElse("recording to " + writer.folder()
                                + writer.lastError()
                                        .map(why -> ", after it failed (" + why + ")")
                                        .orElse(""))
                + lost;
    }

    private void drop() {
        recording = false;
        before = RecordFile.AFTER_DROP;
    }

    @Override
    public void close() {
        writer.close();
    }
}
