package dev.workboard.workers.fleet;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.Writer;
import dev.workboard.command.runner.NoteHandIn;
import dev.workboard.domain.Actor;
import dev.workboard.domain.BoardAccess;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Unavailable;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Status;
import dev.workboard.node.config.DataFolder;
import dev.workboard.query.bus.Queries;
import dev.workboard.query.card.ReadCard;
import dev.workboard.query.card.ReadCards;
import dev.workboard.table.RunnerRunTable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Sends a run's code to its runner and takes its work back, in pieces. Each pack waits in a file meanwhile. */
public final class CodeTransfers {
    private interface FileWork<T> {
        T run() throws IOException;
    }

    private final Runners runners;
    private final CodeExchange exchange;
    private final Writer writer;
    private final Queries queries;
    private final Path folder;
    private final ThreadPoolExecutor threads = new ThreadPoolExecutor(
            4,
            4,
            1,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(32),
            task -> new Thread(task, "workboard-transfer"),
            (task, full) -> {
                throw new Unavailable("Too many transfers are waiting. Try again in a moment.", null);
            });

    public CodeTransfers(Runners runners, CodeExchange exchange, Writer writer, Queries queries, DataFolder data) {
        this.runners = runners;
        this.exchange = exchange;
        this.writer = writer;
        this.queries = queries;
        folder = data.runs().resolve(".packs");
        threads.allowCoreThreadTimeOut(true);
    }

    RunnerRunTable.Code lend(String repository, Card card) throws IOException {
        return exchange.lend(repository, card);
    }

    /** Returns a piece of the pack with a run's code. The pack is made when its first piece is asked for. */
    public CompletableFuture<Sync.Piece> read(
            Actor caller, String instance, String runId, List<String> known, long offset) {
        RemoteRun run = runners.runOf(caller, instance, runId);
        return inBackground(run, () -> {
            Path pack = Files.createDirectories(folder).resolve(runId + ".out");
            long from = Files.exists(pack) && offset <= Files.size(pack) ? offset : 0;
            CodeExchange.Packed packed = from == 0 ? exchange.pack(withCode(run), known, pack) : null;
            try (InputStream input = Files.newInputStream(pack)) {
                input.skipNBytes(from);
                return new Sync.Piece(
                        from,
                        Base64.getEncoder().encodeToString(input.readNBytes(Sync.PIECE_BYTES)),
                        Files.size(pack),
                        packed == null ? List.of() : packed.shallow(),
                        packed == null ? null : packed.layout());
            }
        });
    }

    /** Adds a piece to a run's change if it is the next one, and takes the change when it is whole. */
    public CompletableFuture<Sync.Received> write(
            Actor caller, String instance, String runId, Sync.Change change, long size, long offset, byte[] data) {
        RemoteRun run = runners.runOf(caller, instance, runId);
        if (run.placed.reviews()) {
            throw new Refusal(Refusal.Reason.CHANGE_REFUSED, "A reviewer hands in no change.");
        }
        if (size > Sync.LARGEST_PACK || offset + data.length > size) {
            throw new Refusal(
                    Refusal.Reason.CHANGE_REFUSED,
                    "The change takes more than "
                            + (size > Sync.LARGEST_PACK
                                    ? (Sync.LARGEST_PACK >> 20)
                                            + " MiB. Remove the large files, or have Git ignore them."
                                    : "its stated size."));
        }
        return inBackground(run, () -> {
            if (run.handedIn()) {
                return new Sync.Received(size, true);
            }
            Path pack = Files.createDirectories(folder).resolve(runId + ".in");
            if (offset == 0) {
                Files.write(pack, data);
            } else if (offset == pack.toFile().length()) {
                Files.write(pack, data, StandardOpenOption.APPEND);
            }
            if (pack.toFile().length() == size) {
                take(run, change, pack);
            }
            return new Sync.Received(pack.toFile().length(), run.handedIn());
        });
    }

    private void take(RemoteRun run, Sync.Change change, Path pack) throws IOException {
        Card card = queries.ask(new ReadCard(run.placed.card())).join();
        if (run.isOver() || !run.placed.claim().equals(card.launchToken())) {
            throw new Refusal(Refusal.Reason.CHANGE_REFUSED, "The card has gone on without this run.");
        }
        exchange.takeBack(withCode(run), change, pack);
        writer.send(new NoteHandIn(run.placed.id()), RunnerRuntime.ACTOR).join();
        run.noteHandIn();
    }

    private static RunnerRunTable.Run withCode(RemoteRun run) {
        if (run.placed.code() == null) {
            throw new Refusal(Refusal.Reason.NO_CHANGE, "This run has no repository.");
        }
        return run.placed;
    }

    /** Returns those of some cards that have landed, among the boards of the runner's key. */
    public CompletableFuture<Sync.Finished> finished(Actor caller, List<CardId> cards) {
        BoardAccess boards = new BoardAccess(runners.keyOf(caller).boards());
        return queries.limitedTo(boards)
                .ask(new ReadCards(Set.copyOf(cards)))
                .thenApply(found -> new Sync.Finished(found.values().stream()
                        .filter(card -> card.change() != null
                                && card.change().landedCommit() != null
                                && card.status() == Status.DONE)
                        .map(Card::id)
                        .toList()));
    }

    private <T> CompletableFuture<T> inBackground(RemoteRun run, FileWork<T> work) {
        return CompletableFuture.supplyAsync(
                () -> {
                    synchronized (run) {
                        try {
                            return work.run();
                        } catch (IOException e) {
                            throw new Refusal(Refusal.Reason.REPOSITORY, String.valueOf(e.getMessage()));
                        }
                    }
                },
                threads);
    }

    void discard(String runId) {
        Stream.of(".in", ".out")
                .forEach(ending -> folder.resolve(runId + ending).toFile().delete());
    }

    void discardAll() {
        Arrays.stream(requireNonNullElse(folder.toFile().listFiles(), new File[0]))
                .forEach(File::delete);
    }
}
