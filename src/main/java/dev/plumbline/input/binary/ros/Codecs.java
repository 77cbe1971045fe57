package dev.plumbline.input.binary.ros;

import dev.plumbline.support.Failure;
import dev.plumbline.support.Words;
import io.airlift.compress.zstd.ZstdInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;

/** The only class here that names the compression libraries, so that they are loaded with the first compressed chunk. */
final class Codecs {
    private Codecs() {}

    static InputStream open(String compression, InputStream packed) throws IOException {
        return switch (compression) {
            case "bz2" -> new BZip2CompressorInputStream(packed);
            case "lz4" -> new FramedLZ4CompressorInputStream(packed, true);
            case "zstd" -> new ZstdInputStream(packed);
            default ->
                throw Failure.of("it is compressed with " + Words.quote(compression)
                        + ", and only bz2, lz4 and zstd are read; use rosbag decompress, or mcap decompress");
        };
    }
}
