package dev.workboard.cli;

import dev.workboard.log.UnreadableEvent;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.SetupException;
import dev.workboard.sql.StorageException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What all commands share: the data folder, and how they fail. */
abstract class Subcommand implements Callable<Integer> {
    @Option(
            names = "--data",
            paramLabel = "FOLDER",
            description = "The data folder. Default: WORKBOARD_DATA, else ~/.workboard.")
    @Nullable
    Path data;

    @SuppressWarnings("NullAway.Init") // set by on()
    Terminal terminal;

    Subcommand on(Terminal where) {
        terminal = where;
        return this;
    }

    abstract void run();

    DataFolder folder() {
        return DataFolder.open(data, terminal.environment());
    }

    void failed(String reason) {
        terminal.report("workboard: " + reason);
    }

    @Override
    public final Integer call() {
        try {
            run();
            return 0;
        } catch (Problem | SetupException | StorageException | UnreadableEvent e) {
            failed(String.valueOf(e.getMessage()));
            return 1;
        }
    }
}
