package dev.plumbline.output.file;

import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.event.EventSink;
import java.nio.ByteBuffer;

/** Writes samples as a board or a logger would. An event goes out with the next sample. */
public interface SampleEncoder extends EventSink {
    /** The bytes for one sample, with any header or periodic frame that is due. Valid until the next call. */
    ByteBuffer encode(ImuSample sample);
}
