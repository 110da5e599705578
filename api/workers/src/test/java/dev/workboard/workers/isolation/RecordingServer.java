package dev.workboard.workers.isolation;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLContext;

/** An HTTP server on loopback that answers everything alike and keeps the head of each request. As a proxy, it answers a tunnel's requests itself. */
final class RecordingServer implements AutoCloseable {
    final List<String> heads = new CopyOnWriteArrayList<>();
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final SSLContext tls;

    /** Without {@code tls} it refuses tunnels. */
    RecordingServer(SSLContext tls) throws IOException {
        this.tls = tls;
        new Thread(this::accept).start();
    }

    int port() {
        return listener.getLocalPort();
    }

    String url() {
        return "http://127.0.0.1:" + port();
    }

    private void accept() {
        try {
            while (true) {
                Socket socket = listener.accept();
                new Thread(() -> serve(socket)).start();
            }
        } catch (IOException closed) {
            heads.add("closed");
        }
    }

    private void serve(Socket socket) {
        try (socket) {
            StringBuilder head = new StringBuilder();
            for (int next;
                    head.indexOf("\r\n\r\n") < 0
                            && (next = socket.getInputStream().read()) >= 0; ) {
                head.append((char) next);
            }
            heads.add(head.toString());
            if (!head.toString().startsWith("CONNECT")) {
                socket.getOutputStream()
                        .write("HTTP/1.1 404 Not Found\r\nConnection: close\r\nContent-Length: 7\r\n\r\nserved\n"
                                .getBytes(UTF_8));
            } else if (tls == null) {
                socket.getOutputStream().write("HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n".getBytes(UTF_8));
            } else {
                socket.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(UTF_8));
                serve(tls.getSocketFactory().createSocket(socket, null, true));
            }
        } catch (IOException e) {
            heads.add(e.toString());
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
