package dev.workboard.cli.gate;

import dev.workboard.cli.subcommand.Subcommand;
import dev.workboard.cli.terminal.CardLine;
import dev.workboard.client.Backend;
import dev.workboard.client.CardSummary;
import dev.workboard.client.CommandFailure;
import dev.workboard.client.PlainText;
import dev.workboard.client.RemoteBackend;
import dev.workboard.client.follow.CardFollower;
import dev.workboard.client.temporary.ServerLease;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.HostPaths;
import dev.workboard.query.board.BoardSummary;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** A command that follows a card until it is done, and says how to come back if it must leave before. */
abstract class FollowingCommand extends Subcommand {
    private static final Duration POLL = Duration.ofMillis(250);

    private volatile boolean leaving;

    abstract void run(ServerLease lease);

    @Override
    protected final void run() {
        try (ServerLease lease = new ServerLease(connector())) {
            run(lease);
        }
    }

    /** A server that this command starts gets its {@code PATH}. Without Git, a card on a repository would wait there for ever. */
    void requireGit(Backend backend, BoardSummary board) {
        if (!(backend instanceof RemoteBackend)
                && board.repository() != null
                && terminal.environment().containsKey("PATH")
                && HostPaths.findProgram("git", terminal.environment()).isEmpty()) {
            throw new CommandFailure(
                    "The board " + board.id()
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

    void follow(ServerLease lease, Backend backend, BoardSummary board, CardSummary card) {
        String id = card.id();
        String wayBack = "workboard follow " + PlainText.shortId(id) + dataOption();
        Prompt prompt = new Prompt(terminal, () -> Answers.from(terminal.in()));
        FollowContext context = new FollowContext(backend, terminal, prompt, lease.isTemporary(), wayBack);
        CardFollower follower =
                new CardFollower(backend, board, id, new TerminalListener(new FollowedCard(context, id, "")));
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
