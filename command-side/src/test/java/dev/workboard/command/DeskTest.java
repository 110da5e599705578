package dev.workboard.command;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a desk of its own. */
public abstract class DeskTest {
    @TempDir
    protected Path folder;

    protected Desk desk;

    @BeforeEach
    void open() {
        desk = new Desk(folder);
    }

    @AfterEach
    void close() {
        if (desk != null) {
            desk.close();
        }
    }
}
