package dev.plumbline.daemon;

import dev.plumbline.protocol.Decoder;
import dev.plumbline.serial.SerialLink;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import org.jspecify.annotations.Nullable;

/** Reads a serial port into the pipeline until told to stop, and opens it again whenever it goes away. */
public final class PortReader {
    private static final long RETRY_MILLIS = 250;

    private final String port;
    private final int baud;
    private final Lifetime lifetime;
    private final Notices notices;
    private final byte[] buffer = new byte[2048];

    public PortReader(String port, int baud, Lifetime lifetime, Notices notices) {
        this.port = port;
        this.baud = baud;
        this.lifetime = lifetime;
        this.notices = notices;
    }

    /** Takes over a link that is already open. */
    public void run(SerialLink first, Decoder pipeline) {
        for (SerialLink next = first; next != null; next = reopen()) {
            try (SerialLink link = next) {
                for (int count = 0; count >= 0 && !lifetime.isStopping(); count = link.read(buffer)) {
                    pipeline.accept(buffer, 0, count);
                }
            }
            pipeline.finish();
        }
    }

    private @Nullable SerialLink reopen() {
        if (!lifetime.isStopping()) {
            notices.say(port + " has gone; waiting for it to come back");
        }
        String lastReason = "";
        for (lifetime.pause(RETRY_MILLIS); !lifetime.isStopping(); lifetime.pause(RETRY_MILLIS)) {
            try {
                return SerialLink.open(port, baud);
            } catch (Failure failure) {
                if (!failure.reason().equals(lastReason)) {
                    notices.say(failure.reason());
                }
                lastReason = failure.reason();
            }
        }
        return null;
    }
}
