package dev.workboard.workers.runtime;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.workboard.concurrent.Scheduler;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Starts an agent with a socket as its standard input and output. On Linux, any program that the agent runs could open the agent's pipes
 * through {@code /proc/PID/fd}, and write in its name. A socket cannot be opened that way.
 */
final class SocketStreams {
    /** Java can give a process no socket, so Bash connects one, proves who it is, and then becomes the agent. */
    private static final String CONNECT = """
            read -r port secret && exec 3<>"/dev/tcp/127.0.0.1/$port" && printf %s "$secret" >&3 && exec "$@" <&3 >&3 3>&-
            """;

    private static final int PATIENCE_MS = (int) Duration.ofSeconds(20).toMillis();

    interface Starter {
        Process start(List<String> commandLine) throws IOException;
    }

    private SocketStreams() {}

    static AgentProgram start(Starter starter, List<String> commandLine, Scheduler scheduler) throws IOException {
        String secret = UUID.randomUUID().toString();
        try (ServerSocket listener = new ServerSocket(0, 8, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
            listener.setSoTimeout(PATIENCE_MS);
            Process process =
                    starter.start(Stream.concat(Stream.of("bash", "-c", CONNECT, "bash"), commandLine.stream())
                            .toList());
            try {
                try (OutputStream pipe = process.getOutputStream()) {
                    pipe.write((listener.getLocalPort() + " " + secret + "\n").getBytes(US_ASCII));
                }
                Socket socket = accept(listener, secret.getBytes(US_ASCII));
                process.getInputStream().close();
                return new AgentProgram(process, inputOf(socket), socket.getInputStream(), scheduler);
            } catch (IOException e) {
                process.destroyForcibly();
                throw new IOException("bash did not connect the reviewer's output: " + e.getMessage(), e);
            }
        }
    }

    private static Socket accept(ServerSocket listener, byte[] secret) throws IOException {
        while (true) {
            Socket socket = listener.accept();
            boolean known = false;
            try {
                socket.setSoTimeout(PATIENCE_MS);
                known = MessageDigest.isEqual(socket.getInputStream().readNBytes(secret.length), secret);
                if (known) {
                    socket.setSoTimeout(0);
                    socket.setTcpNoDelay(true);
                    return socket;
                }
            } finally {
                if (!known) {
                    socket.close();
                }
            }
        }
    }

    /** Closing it ends the agent's input, and leaves its output open. */
    private static OutputStream inputOf(Socket socket) throws IOException {
        return new FilterOutputStream(socket.getOutputStream()) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                out.write(bytes, offset, length);
            }

            @Override
            public void close() throws IOException {
                socket.shutdownOutput();
            }
        };
    }
}
