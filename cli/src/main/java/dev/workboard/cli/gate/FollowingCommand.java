package dev.workboard.cli.gate;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.backend.RemoteBackend;
import dev.workboard.cli.backend.ServerLease;
import dev.workboard.cli.subcommand.Subcommand;
import dev.workboard.cli.terminal.CardLine;
import dev.workboard.cli.terminal.CommandFailure;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.HostPaths;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import tools.jackson.databind.JsonNode;

/** A command that follows a card until it is done, and says how to come back if it must leave before. */
abstract class FollowingCommand extends Subcommand {
    private static final Duration POLL = Duration.ofMillis(250);

    private volatile boolean leaving;

    abstract void run(ServerLease lease);

    @Override
    protected final void run() {
        try (ServerLease lease = new ServerLease(this::folder, terminal)) {
            run(lease);
        }
    }

    /** A server that this command starts gets its {@code PATH}. Without Git, a card on a repository would wait there for ever. */
    void requireGit(Backend backend, JsonNode board) {
        if (!(backend instanceof RemoteBackend)
                && board.path("policy").has("repository")
                && terminal.environment().containsKey("PATH")
                && HostPaths.findProgram("git", terminal.environment()).isEmpty()) {
            throw new CommandFailure(
                    "The board " + board.path("id").asString()
                            + " lands its cards with Git, and git is not on the PATH. Install it, or add its folder to the PATH.",
                    null);
        }
    }

    /** Connects to the server, and says where a temporary one is, as nothing else does. */
    Backend serve(ServerLease lease) {
        terminal.out().flush();
        Backend backend = lease.serve();
        if (lease.isTemporary() && backend instanceof RemoteBackend server) {
            // A token that comes from the environment stays out of the output, which is often a log.
            terminal.print("Serving at " + server.httpUrl() + "/workboard#token="
                    + (DataFolder.tokenIn(terminal.environment()).isPresent() ? "$WORKBOARD_TOKEN" : server.token()));
        }
        return backend;
    }

    void follow(ServerLease lease, Backend backend, JsonNode board, JsonNode card) {
        String id = card.path("id").asString();
        String wayBack = "workboard follow " + CardLine.shortId(id) + dataOption();
        Prompt prompt = new Prompt(terminal, Answers.from(terminal.in()));
        CardFollower follower = new CardFollower(
                new FollowedCard(new Watch(backend, terminal, board, prompt, lease.isTemporary(), wayBack), id, ""));
        Thread farewell = new Thread(() -> leave(lease, wayBack), "workboard-shutdown");
        Runtime.getRuntime().addShutdownHook(farewell);
        try {
            terminal.print(CardLine.of(card));
            while (!leaving && !follower.look()) {
                prompt.closeIfSettled();
                terminal.out().flush();
                LockSupport.parkNanos(POLL.toNanos());
            }
        } catch (CommandFailure failure) {
            if (!leaving) {
                throw failure.getCause() instanceof IOException lost
                        ? new CommandFailure(failure.getMessage() + " To come back: " + wayBack, lost)
                        : failure;
            }
        } finally {
            terminal.out().flush();
            withdraw(farewell);
        }
    }

    /** Runs on Ctrl-C, and on any other signal that ends the program. */
    private void leave(ServerLease lease, String wayBack) {
        synchronized (lease) {
            leaving = true;
            terminal.report("");
            terminal.report("Stopped following. To come back: " + wayBack);
            terminal.report(
                    lease.end()
                            ? "The server has stopped too, so no agent works until then."
                            : "The server still runs, so the work goes on.");
        }
    }

    private static void withdraw(Thread hook) {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException alreadyRunning) {
            // The program is ending by a signal, and the hook has the last word.
        }
    }

    private String dataOption() {
        return data == null
                ? ""
                : " --data '" + data.toAbsolutePath().toString().replace("'", "'\\''") + "'";
    }
}
