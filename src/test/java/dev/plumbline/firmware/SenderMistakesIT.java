package dev.plumbline.firmware;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.framing.BoardFrame;
import dev.plumbline.framing.Counts;
import dev.plumbline.framing.WireWriter;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.input.Mistake;
import dev.plumbline.testing.Product;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the author of a new sender is told by each command. */
class SenderMistakesIT {
    @TempDir
    Path folder;

    /** Two seconds, with a clock in milliseconds and a constant sequence number. */
    private static byte[] sent(boolean withBoardFrame) {
        ByteBuffer bytes = ByteBuffer.allocate(1 << 16);
        WireWriter out = new WireWriter(bytes);
        if (withBoardFrame) {
            out.board(BoardFrame.widest(Chip.MPU_6050, 200));
        }
        Counts counts = new Counts();
        for (int i = 0; i < 400; i++) {
            counts.accel[2] = (short) (2048 + i % 3);
            out.sample(0, 0, 5L * i, counts);
        }
        return Arrays.copyOf(bytes.array(), bytes.position());
    }

    @Test
    void replayAndInspectNameEachMistake() throws Exception {
        Path readable = Files.write(folder.resolve("readable.bin"), sent(true));
        Path unscaled = Files.write(folder.resolve("unscaled.bin"), sent(false));
        String[] both = {Mistake.MILLISECONDS.words(), Mistake.CONSTANT_SEQUENCE.words()};
        assertThat(Product.run("replay", readable).err()).contains(both);
        assertThat(Product.run("inspect", readable).out()).contains(both);
        for (String command : new String[] {"replay", "inspect"}) {
            Product.Result result = Product.run(command, unscaled);
            assertThat(result.status()).isEqualTo(1);
            assertThat(result.err()).contains(Mistake.NO_BOARD_FRAME.words()).doesNotContain("check");
        }
    }

    @Test
    void theDaemonNamesThemAllAndDoesNotBlameTheCable() throws Exception {
        try (ServerSocket board = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Product daemon = Product.start("run", "tcp://127.0.0.1:" + board.getLocalPort(), "--http", "0");
                Socket link = board.accept()) {
            link.getOutputStream().write(sent(false));
            daemon.awaitErr("no board frame");
            assertThat(daemon.err()).contains(Mistake.MILLISECONDS.words(), Mistake.CONSTANT_SEQUENCE.words());
            assertThat(daemon.get("/status").body()).contains("no board frame").doesNotContain("cable");
        }
    }
}
