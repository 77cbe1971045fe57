package dev.plumbline.protocol.text;

import dev.plumbline.protocol.Decoder;

/** Cuts a stream into lines at LF, CR or both. An endless line costs no memory: it is dropped. */
public final class LineSplitter implements Decoder {
    /** In bytes. */
    public static final int LONGEST_LINE = 16_384;

    public interface Listener {
        /** The bytes from {@code start} up to {@code end}, overwritten after this returns. Lines count from 1. */
        void onLine(byte[] bytes, int start, int end, long number);

        void onTooLong(long number);
    }

    private final Listener listener;
    private final byte[] partial = new byte[LONGEST_LINE];
    private int partialLength;
    private boolean tooLong;
    private boolean afterReturn;
    private long number;

    public LineSplitter(Listener listener) {
        this.listener = listener;
    }

    @Override
    public void accept(byte[] bytes, int offset, int length) {
        int start = offset;
        for (int i = offset; i < offset + length; i++) {
            byte b = bytes[i];
            if (b == '\n' || b == '\r') {
                if (!(b == '\n' && afterReturn && i == start && partialLength == 0 && !tooLong)) {
                    endLine(bytes, start, i);
                }
                afterReturn = b == '\r';
                start = i + 1;
            }
        }
        keep(bytes, start, offset + length);
    }

    @Override
    public void finish() {
        if (partialLength > 0 || tooLong) {
            endLine(partial, 0, 0);
        }
    }

    private void endLine(byte[] bytes, int start, int end) {
        number++;
        if (partialLength == 0 && !tooLong && end - start <= LONGEST_LINE) {
            listener.onLine(bytes, start, end, number);
            return;
        }
        keep(bytes, start, end);
        if (tooLong) {
            listener.onTooLong(number);
        } else {
            listener.onLine(partial, 0, partialLength, number);
        }
        partialLength = 0;
        tooLong = false;
    }

    private void keep(byte[] bytes, int start, int end) {
        tooLong |= partialLength + end - start > LONGEST_LINE;
        if (!tooLong) {
            System.arraycopy(bytes, start, partial, partialLength, end - start);
            partialLength += end - start;
        }
    }
}
