package dev.plumbline.daemon.web;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.lang.reflect.Field;
import java.net.StandardSocketOptions;
import java.nio.channels.SocketChannel;

/**
 * Keeps a stream's socket buffer small. The system would let it grow to minutes of events, and until it is full a client
 * that has stopped reading looks like any other. The JDK's server has no setting for it, so the jar's manifest opens the
 * server's package.
 */
final class SendBuffer {
    private static final int BYTES = 8192;

    private SendBuffer() {}

    static void limit(HttpExchange exchange) throws IOException {
        try {
            if (field(field(field(exchange, "impl"), "connection"), "chan") instanceof SocketChannel channel) {
                channel.setOption(StandardSocketOptions.SO_SNDBUF, BYTES);
            }
        } catch (ReflectiveOperationException | RuntimeException e) {
            // On another JDK's server, an unread stream is still dropped once the system's own buffer is full.
        }
    }

    private static Object field(Object owner, String name) throws ReflectiveOperationException {
        Field field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field.get(owner);
    }
}
