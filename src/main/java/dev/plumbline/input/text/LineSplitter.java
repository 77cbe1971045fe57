package dev.plumbline.input.text;

import dev.plumbline.framing.Decoder;
import dev.plumbline.support.StateTransfer;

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
    private boolean startMissed;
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

    /** The next line is dropped, because one that has lost its first digits can still look whole. */
    @Override
    public void skipAhead() {
        startMissed = true;
        afterReturn = false;
    }

    private void endLine(byte[] bytes, int start, int end) {
        number++;
        if (startMissed) {
            startMissed = tooLong = false;
            partialLength = 0;
            return;
        }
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

    @Override
    public void transfer(StateTransfer state) {
        partialLength = state.bytes("partial", partial, partialLength);
        tooLong = state.value("too long", tooLong);
        startMissed = state.value("start missed", startMissed);
        afterReturn = state.value("after return", afterReturn);
        number = state.value("number", number);
    }
}
