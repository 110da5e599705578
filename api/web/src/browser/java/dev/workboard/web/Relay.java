package dev.workboard.web;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import java.util.function.IntSupplier;
import javax.net.ServerSocketFactory;

/** Stands between a browser and a port on loopback, as a proxy or a failing network does. */
final class Relay implements AutoCloseable {
    volatile boolean dropsRequests;
    volatile boolean dropsAnswers;
    private final ServerSocket listener;
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();

    Relay(ServerSocketFactory factory, IntSupplier targetPort) throws IOException {
        listener = factory.createServerSocket(0, 50, InetAddress.getLoopbackAddress());
        threads.execute(() -> accept(targetPort));
    }

    int port() {
        return listener.getLocalPort();
    }

    private void accept(IntSupplier targetPort) {
        try {
            while (true) {
                Socket browser = listener.accept();
                Socket target = new Socket(InetAddress.getLoopbackAddress(), targetPort.getAsInt());
                sockets.addAll(List.of(browser, target));
                threads.execute(() -> pass(browser, target, () -> dropsRequests));
                threads.execute(() -> pass(target, browser, () -> dropsAnswers));
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    private static void pass(Socket from, Socket to, BooleanSupplier drops) {
        try (from;
                to) {
            InputStream input = from.getInputStream();
            byte[] buffer = new byte[16_384];
            for (int read = input.read(buffer); read >= 0; read = input.read(buffer)) {
                if (!drops.getAsBoolean()) {
                    to.getOutputStream().write(buffer, 0, read);
                }
            }
        } catch (IOException closed) {
            // One side has gone, and the other goes with it.
        }
    }

    /** Ends all connections, and lets new ones work. */
    void mend() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
        dropsRequests = false;
        dropsAnswers = false;
    }

    @Override
    public void close() throws IOException {
        listener.close();
        mend();
        threads.shutdownNow();
    }
}
