package dev.workboard.forge;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A real Gitea on loopback, which is started at first use and ends with the tests. */
public final class GiteaServer {
    private static GiteaServer shared;

    public final String url;
    private final List<String> tokens;

    /** It is held, since Gitea ends when this process's input is closed. */
    @SuppressWarnings({"UnusedVariable", "FieldCanBeLocal"})
    private final Process script;

    private GiteaServer() throws IOException {
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        url = "http://127.0.0.1:" + port;
        Path folder = Files.createTempDirectory(Path.of("/tmp"), "workboard-gitea");
        script = new ProcessBuilder("src/test/resources/gitea.sh", "run", folder.toString(), Integer.toString(port))
                .redirectError(folder.resolve("script.log").toFile())
                .start();
        String line = script.inputReader().readLine();
        assertThat(line).as("Gitea has not started; see %s", folder).isNotNull();
        tokens = List.of(line.split(" "));
    }

    public static synchronized GiteaServer get() throws IOException {
        if (shared == null) {
            shared = new GiteaServer();
        }
        return shared;
    }

    public String token(String account) {
        return tokens.get(TestForge.ACCOUNTS.indexOf(account));
    }
}
