package dev.plumbline.support;

import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;

/** Java's gzip reader calls itself again for each empty member, so a few thousand overflow the stack. This one loops. */
public final class Gzip extends GZIPInputStream {
    private boolean reading;

    public Gzip(InputStream in, int buffer) throws IOException {
        super(in, buffer);
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        if (reading || length == 0) {
            return 0;
        }
        reading = true;
        try {
            int count = 0;
            while (count == 0) {
                count = super.read(bytes, offset, length);
            }
            return count;
        } finally {
            reading = false;
        }
    }
}
