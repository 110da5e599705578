package dev.workboard.cli.subcommand;

import dev.workboard.cli.terminal.Terminal;
import dev.workboard.client.CommandFailure;
import dev.workboard.client.Connector;
import dev.workboard.log.UnreadableEvent;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.SetupException;
import dev.workboard.sql.StorageException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The base of all commands. It finds the data folder, and turns a failure into one line and exit status 1. */
public abstract class Subcommand implements Callable<Integer> {
    @Option(
            names = "--data",
            paramLabel = "FOLDER",
            description = "The data folder. Default: WORKBOARD_DATA, else ~/.workboard.")
    @Nullable
    protected Path data;

    @SuppressWarnings("NullAway.Init") // Main calls on() before it runs the command.
    protected Terminal terminal;

    public Subcommand on(Terminal where) {
        terminal = where;
        return this;
    }

    protected abstract void run();

    protected DataFolder folder() {
        return DataFolder.open(data, terminal.environment());
    }

    protected Connector connector() {
        return new Connector(this::folder, terminal.environment(), terminal::report);
    }

    protected void failed(String reason) {
        terminal.report("workboard: " + reason);
    }

    @Override
    public final Integer call() {
        try {
            run();
            return 0;
        } catch (CommandFailure | SetupException | StorageException | UnreadableEvent e) {
            failed(String.valueOf(e.getMessage()));
            return 1;
        }
    }

    protected void requireLocalFolder() {
        if (data == null
                && !terminal.environment().getOrDefault("WORKBOARD_URL", "").isBlank()
                && !terminal.environment().containsKey("WORKBOARD_DATA")) {
            throw new CommandFailure(
                    "This works on a data folder, not through WORKBOARD_URL. Run it on the server's machine, with --data.",
                    null);
        }
    }
}
