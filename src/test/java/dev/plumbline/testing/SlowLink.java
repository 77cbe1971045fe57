package dev.plumbline.testing;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;

/** A relay on loopback that holds back what a server sends by a steady delay, without narrowing the link. */
public final class SlowLink implements AutoCloseable {
    @SuppressWarnings("ArrayRecordComponent") // It is only passed along.
    private record Parcel(long arrivalNanos, byte[] bytes) {}

    private interface Job {
        void run() throws IOException, InterruptedException;
    }

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private volatile long delayMillis;

    public SlowLink(int serverPort) throws IOException {
        start(() -> {
            while (true) {
                Socket client = listener.accept();
                Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
                sockets.addAll(List.of(client, server));
                carry(client, server, false);
                carry(server, client, true);
            }
        });
    }

    public String address() {
        return "http://127.0.0.1:" + listener.getLocalPort();
    }

    public void delay(long millis) {
        delayMillis = millis;
    }

    /** Breaks every connection, as a moment out of range would. */
    public void cut() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    private void carry(Socket from, Socket to, boolean delayed) {
        BlockingQueue<Parcel> underWay = new LinkedBlockingQueue<>();
        start(() -> {
            try {
                byte[] buffer = new byte[65536];
                for (int n; (n = from.getInputStream().read(buffer)) > 0; ) {
                    underWay.add(new Parcel(System.nanoTime(), Arrays.copyOf(buffer, n)));
                }
            } finally {
                underWay.add(new Parcel(System.nanoTime(), new byte[0]));
            }
        });
        start(() -> {
            try (from;
                    to) {
                to.setTcpNoDelay(true);
                for (Parcel parcel = underWay.take(); parcel.bytes().length > 0; parcel = underWay.take()) {
                    long delay = delayed ? TimeUnit.MILLISECONDS.toNanos(delayMillis) : 0;
                    TimeUnit.NANOSECONDS.sleep(parcel.arrivalNanos() + delay - System.nanoTime());
                    to.getOutputStream().write(parcel.bytes());
                }
            }
        });
    }

    private void start(Job job) {
        threads.execute(() -> {
            try {
                job.run();
            } catch (IOException | InterruptedException | RejectedExecutionException e) {
                // Either end has hung up, or the link was closed; that is how every job ends.
            }
        });
    }

    @Override
    public void close() throws IOException {
        listener.close();
        cut();
        threads.shutdownNow();
    }
}
