package dev.plumbline.output.file;

import dev.plumbline.imu.ImuSample;
import java.nio.ByteBuffer;

/** Writes samples as a board or a logger would. */
public interface SampleEncoder {
    /** The bytes for one sample, with any header or periodic frame that is due. Valid until the next call. */
    ByteBuffer encode(ImuSample sample);
}
