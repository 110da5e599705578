package dev.workboard.cli.dispatch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.cli.subcommand.CardCommand;
import dev.workboard.client.Backend;
import dev.workboard.client.CommandFailure;
import dev.workboard.client.RemoteBackend;
import dev.workboard.client.Rpcs;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Status;
import dev.workboard.protocol.dispatch.DispatchOperations;
import dev.workboard.query.card.CardView;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ObjectNode;

@Command(description = "Show what a card's latest workers printed.")
public final class LogsCommand extends CardCommand {
    private static final Duration POLL = Duration.ofMillis(500);

    @Option(
            names = {"-f", "--follow"},
            description = "Go on printing until the card's work has ended.")
    boolean follow;

    /** How many bytes of each run have been printed. */
    private final Map<String, Long> printed = new HashMap<>();

    @Override
    protected void run(Backend backend) {
        ObjectNode card = cardParams(backend);
        if (follow && json) {
            throw new CommandFailure("--follow prints text, and cannot be used with --json.", null);
        }
        if (follow && backend instanceof RemoteBackend) {
            follow(backend, card);
            return;
        }
        print(backend.call(Rpcs.LOGS, card), runs -> {
            if (runs.isEmpty()) {
                terminal.report("No worker has been started for this card.");
            }
            runs.forEach(run -> printNew(run, true));
        });
    }

    private void follow(Backend backend, ObjectNode card) {
        while (true) {
            boolean ended = !awaitsOutput(backend, card);
            backend.read(Rpcs.LOGS, card).forEach(run -> printNew(run, ended));
            if (ended) {
                return;
            }
            LockSupport.parkNanos(POLL.toNanos());
        }
    }

    /** A worker may go on printing for a moment after it has ended its card. */
    private static boolean awaitsOutput(Backend backend, ObjectNode params) {
        CardView card = backend.read(Rpcs.CARD, params);
        return card.status() == Status.READY
                || card.status() == Status.RUNNING
                || card.retryAt() != null
                || (card.sessionKey() != null
                        && backend.read(Rpcs.EXPLAIN, params).holds().stream()
                                .anyMatch(hold -> hold.reason() == Refusal.Reason.WORKER_EXITING));
    }

    /** Prints the lines that are new. An unfinished one waits, unless no more will come. */
    private void printNew(DispatchOperations.RunLog run, boolean ended) {
        String id = run.runId();
        if (printed.putIfAbsent(id, 0L) == null) {
            terminal.print("--- run " + id + (run.truncated() ? " (its start was cut)" : "") + " ---");
        }
        byte[] kept = requireNonNullElse(run.output(), "").getBytes(UTF_8);
        long total = run.bytes();
        long before = printed.getOrDefault(id, 0L);
        int fresh = before == 0 ? kept.length : (int) Math.max(0, Math.min(kept.length, total - before));
        String text = new String(kept, kept.length - fresh, fresh, UTF_8);
        String unfinished = ended ? "" : text.substring(text.lastIndexOf('\n') + 1);
        printed.put(id, total - unfinished.getBytes(UTF_8).length);
        if (text.length() > unfinished.length()) {
            terminal.print(text.substring(0, text.length() - unfinished.length())
                    .replaceAll("\\e\\[[0-9;]*m", "")
                    .stripTrailing());
        }
    }
}
