package dev.workboard.maintenance;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.SetupException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A temporary folder that is deleted, with all that is in it, when it is closed. */
public record TemporaryFolder(Path path) implements AutoCloseable {
    /** A thread that is still at work while the process ends may add files, so deleting is tried this often. */
    private static final int TRIES = 10;

    private static final Set<TemporaryFolder> CLOSED_ON_EXIT = ConcurrentHashMap.newKeySet();

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> CLOSED_ON_EXIT.forEach(TemporaryFolder::close)));
    }

    public static TemporaryFolder create(String prefix) {
        try {
            return new TemporaryFolder(Files.createTempDirectory(prefix));
        } catch (IOException e) {
            throw new SetupException("Cannot make a temporary folder: " + DataFolder.why(e) + ".", e);
        }
    }

    /** Has the folder deleted also when a signal, such as Ctrl-C, ends the process before it is closed. */
    public TemporaryFolder closedOnExit() {
        CLOSED_ON_EXIT.add(this);
        return this;
    }

    @Override
    public void close() {
        for (int tries = 0; tries < TRIES && Files.exists(path); tries++) {
            delete(path.toFile());
        }
        CLOSED_ON_EXIT.remove(this);
    }

    private static void delete(File file) {
        if (!Files.isSymbolicLink(file.toPath())) {
            Arrays.stream(requireNonNullElse(file.listFiles(), new File[0])).forEach(TemporaryFolder::delete);
        }
        file.delete();
    }
}
