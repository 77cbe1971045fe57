package dev.plumbline.recording;

import dev.plumbline.pipeline.Pipeline;
import dev.plumbline.support.Gzip;
import dev.plumbline.support.StateReader;
import dev.plumbline.support.StateWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/**
 * A pipeline's state as a recording stores it. The reading part and the estimator's are apart, since a release or a
 * flag that changes the estimator can still use the first.
 */
final class SavedState {
    /** Release 9baf826 wrote a bare gzip stream, whose first byte is 31. */
    private static final int VERSION = 2;

    private static final int LONGEST_PART = 16 << 20;
    private static final SavedState UNUSABLE = new SavedState(new byte[0], new byte[0]);

    private final byte[] reading;
    private final byte[] estimator;

    private SavedState(byte[] reading, byte[] estimator) {
        this.reading = reading;
        this.estimator = estimator;
    }

    static SavedState of(Pipeline pipeline) {
        return new SavedState(StateWriter.save(pipeline), StateWriter.save(pipeline::transferEstimator));
    }

    /** A payload of any other version gives a state that fits no pipeline. */
    static SavedState decode(ByteBuffer payload) {
        if (!payload.hasRemaining() || payload.get() != VERSION) {
            return UNUSABLE;
        }
        byte[] zipped = new byte[payload.remaining()];
        payload.get(zipped);
        try (DataInputStream in = new DataInputStream(new Gzip(new ByteArrayInputStream(zipped), 1 << 12))) {
            return new SavedState(readPart(in), readPart(in));
        } catch (IOException e) {
            return UNUSABLE;
        }
    }

    private static byte[] readPart(DataInputStream in) throws IOException {
        int length = in.readInt();
        if (length < 0 || length > LONGEST_PART) {
            throw new IOException("no state is that long");
        }
        return in.readNBytes(length);
    }

    ByteBuffer encode() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.write(VERSION);
        try (DataOutputStream out = new DataOutputStream(new GZIPOutputStream(bytes))) {
            for (byte[] part : List.of(reading, estimator)) {
                out.writeInt(part.length);
                out.write(part);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return ByteBuffer.wrap(bytes.toByteArray());
    }

    /** The pipeline must have had the stream's head. Returns false if the state is of no use, which spoils it. */
    boolean restoreReading(Pipeline pipeline) {
        return reading.length > 0 && StateReader.restore(pipeline, reading) != StateReader.Agreement.NONE;
    }

    /** Follows {@link #restoreReading}. Returns false if the state does not fit; the estimate then begins afresh. */
    boolean restoreEstimator(Pipeline pipeline) {
        boolean fits = StateReader.restore(pipeline::transferEstimator, estimator) == StateReader.Agreement.EXACT;
        if (!fits) {
            pipeline.endEstimate();
        }
        return fits;
    }
}
