package dev.workboard.workers.network;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;

/**
 * Runs inside a sandbox, whose network has only loopback, and leads ports of that loopback to the Unix socket of Workboard's proxy. It is copied
 * there as one class file, so it can use nothing but the JDK, and can have no nested class.
 */
public final class PortForwarder {
    private static final int BUFFER_BYTES = 64 << 10;

    private PortForwarder() {}

    /**
     * Prints {@code ready} once it listens, and exits with 0 when the proxy has closed.
     *
     * @param arguments the socket's path, and then for each port its address, its number and the {@code host:port} that it stands for. The port
     *     that is the proxy itself stands for an empty word.
     */
    public static void main(String[] arguments) throws IOException {
        UnixDomainSocketAddress proxy = UnixDomainSocketAddress.of(arguments[0]);
        SocketChannel lifeline = SocketChannel.open(proxy);
        for (int next = 1; next < arguments.length; next += 3) {
            String destination = arguments[next + 2];
            ServerSocketChannel listener = ServerSocketChannel.open();
            try {
                listener.bind(new InetSocketAddress(arguments[next], Integer.parseInt(arguments[next + 1])), 512);
                inBackground(() -> accept(listener, proxy, destination));
            } catch (IOException privilegedOrTaken) {
                listener.close();
            }
        }
        System.out.println("ready");
        try (lifeline) {
            lifeline.read(ByteBuffer.allocate(1));
        } catch (IOException reset) {
            System.out.println("The proxy has gone.");
        }
    }

    private static void inBackground(Runnable task) {
        Thread thread = new Thread(task);
        thread.setDaemon(true);
        thread.start();
    }

    private static void accept(ServerSocketChannel listener, UnixDomainSocketAddress proxy, String destination) {
        try {
            while (true) {
                SocketChannel client = listener.accept();
                inBackground(() -> forward(client, proxy, destination));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void forward(SocketChannel client, UnixDomainSocketAddress proxy, String destination) {
        try (client;
                SocketChannel outside = SocketChannel.open(proxy)) {
            client.socket().setTcpNoDelay(true);
            if (destination.isEmpty() || opensTunnel(outside, destination)) {
                Thread sending = new Thread(() -> copy(client, outside));
                sending.setDaemon(true);
                sending.start();
                copy(outside, client);
                sending.join();
            }
        } catch (IOException | InterruptedException e) {
            System.out.println(e);
        }
    }

    private static boolean opensTunnel(SocketChannel proxy, String destination) throws IOException {
        proxy.write(US_ASCII.encode("CONNECT " + destination + " HTTP/1.1\r\nHost: " + destination + "\r\n\r\n"));
        return readStatusLine(Channels.newInputStream(proxy), BUFFER_BYTES).contains(" 200");
    }

    /** Reads the head of an HTTP answer and not a byte more, since what follows belongs to the tunnel. */
    static String readStatusLine(InputStream answer, int limit) throws IOException {
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n", Math.max(0, head.length() - 4)) < 0) {
            int next = answer.read();
            if (next < 0 || head.length() > limit) {
                throw new IOException("the proxy's answer has no end");
            }
            head.append((char) next);
        }
        return head.substring(0, head.indexOf("\r\n"));
    }

    private static void copy(SocketChannel from, SocketChannel to) {
        ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES);
        try {
            try {
                while (from.read(buffer.clear()) >= 0) {
                    for (buffer.flip(); buffer.hasRemaining(); ) {
                        to.write(buffer);
                    }
                }
            } finally {
                to.shutdownOutput();
            }
        } catch (IOException closed) {
            System.out.println(closed);
        }
    }
}
