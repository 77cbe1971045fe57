package dev.plumbline.testing;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.ImmutableCapabilities;
import org.openqa.selenium.net.PortProber;
import org.openqa.selenium.remote.RemoteWebDriver;

/** WebKit, the engine of every browser on an iPad, on a virtual screen of its own. */
final class WebKit implements AutoCloseable {
    private final Process screen;
    private final Process server;
    final RemoteWebDriver driver;

    WebKit() throws IOException {
        Path program = Extras.program("WebKitWebDriver");
        screen = new ProcessBuilder(
                        Extras.program("Xvfb").toString(), "-displayfd", "1", "-screen", "0", "1600x1600x24")
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        int port = PortProber.findFreePort();
        ProcessBuilder builder = new ProcessBuilder(program.toString(), "--host=127.0.0.1", "--port=" + port)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD);
        builder.environment().put("DISPLAY", ":" + screen.inputReader().readLine());
        // Under C.UTF-8 it gives pages a language that Intl refuses.
        builder.environment().put("LC_ALL", "C");
        // A style that lets the toolbar, and so the window, be as narrow as a phone.
        builder.environment()
                .put(
                        "XDG_CONFIG_HOME",
                        Path.of("src/test/webkit").toAbsolutePath().toString());
        server = builder.start();
        Await.until(() -> "WebKit's driver", () -> listens(port));
        driver = new RemoteWebDriver(URI.create("http://127.0.0.1:" + port).toURL(), new ImmutableCapabilities());
    }

    private static boolean listens(int port) {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
        } catch (IOException notYet) {
            return false;
        }
    }

    /** Gives the page that size, whatever the window's toolbar takes. */
    void resize(int width, int height) {
        Dimension window = driver.manage().window().getSize();
        driver.manage()
                .window()
                .setSize(new Dimension(
                        width + window.width - measure("innerWidth"), height + window.height - measure("innerHeight")));
        Await.until(
                () -> "another size than " + measure("innerWidth") + " by " + measure("innerHeight"),
                () -> measure("innerWidth") == width && measure("innerHeight") == height);
    }

    private int measure(String name) {
        return ((Number) driver.executeScript("return " + name)).intValue();
    }

    @Override
    public void close() {
        try {
            driver.quit();
        } finally {
            server.destroy();
            screen.destroy();
        }
    }
}
