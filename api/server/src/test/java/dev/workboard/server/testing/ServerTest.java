package dev.workboard.server.testing;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a server of its own, with no worker runtime. */
public abstract class ServerTest {
    @TempDir
    protected Path folder;

    protected TestServer server;

    @BeforeEach
    void startServer() {
        server = new TestServer(folder);
    }

    @AfterEach
    void stopServer() {
        if (server != null) {
            server.close();
        }
    }
}
