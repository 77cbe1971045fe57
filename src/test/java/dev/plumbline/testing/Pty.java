package dev.plumbline.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A pseudo-terminal of the test's own, made by socat. Closing it is like pulling the plug. */
public final class Pty implements AutoCloseable {
    private final Path link;
    private final Process socat;

    public Pty(Path link) throws IOException {
        this.link = link;
        socat = new ProcessBuilder(Extras.program("socat").toString(), "stdio", "pty,raw,echo=0,link=" + link).start();
        Await.until(link::toString, () -> Files.exists(link));
    }

    public Path path() {
        return link;
    }

    public void write(byte[] bytes) throws IOException {
        socat.getOutputStream().write(bytes);
        socat.getOutputStream().flush();
    }

    /** What the product wrote to the port. */
    public byte[] read(int count) throws IOException {
        return socat.getInputStream().readNBytes(count);
    }

    @Override
    public void close() {
        socat.destroy();
        socat.onExit().join();
    }
}
