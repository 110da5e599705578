package dev.workboard.workers.fleet;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.Writer;
import dev.workboard.command.runner.NoteHandIn;
import dev.workboard.concurrent.Scheduler;
import dev.workboard.concurrent.TaskQueue;
import dev.workboard.domain.Actor;
import dev.workboard.domain.BoardAccess;
import dev.workboard.domain.Refusal;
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
import java.util.stream.Stream;

/** Sends the code of a run or a check to its runner, and takes the work or the answer back, in pieces. Each waits in a file meanwhile. */
public final class CodeTransfers {
    private interface FileWork<T> {
        T run() throws IOException;
    }

    private final Runners runners;
    private final CodeExchange exchange;
    private final Writer writer;
    private final Queries queries;
    private final Path folder;
    private final TaskQueue threads;

    public CodeTransfers(
            Runners runners,
            CodeExchange exchange,
            Writer writer,
            Queries queries,
            DataFolder data,
            Scheduler scheduler) {
        this.runners = runners;
        this.exchange = exchange;
        this.writer = writer;
        this.queries = queries;
        folder = data.runs().resolve(".packs");
        threads = scheduler.boundedQueue("transfers", 4, 32, "Too many transfers are waiting. Try again in a moment.");
    }

    RunnerRunTable.Code lend(String repository, Card card) throws IOException {
        return exchange.lend(repository, card);
    }

    /** Returns a piece of the pack with the code of a run or a check. The pack is made when its first piece is asked for. */
    public CompletableFuture<Sync.Piece> read(
            Actor caller, String instance, String runId, List<String> known, long offset) {
        RemoteCheck check = runners.checkOf(caller, instance, runId).orElse(null);
        if (check != null) {
            check.noteStart();
            return inBackground(
                    check, () -> pieceOf(folderOf(check).resolve("code.pack"), check.job.packer(), known, offset));
        }
        RemoteRun run = runners.runOf(caller, instance, runId);
        return inBackground(
                run,
                () -> pieceOf(
                        Files.createDirectories(folder).resolve(runId + ".out"),
                        (had, file) -> exchange.pack(withCode(run), had, file),
                        known,
                        offset));
    }

    private static Sync.Piece pieceOf(Path pack, RemoteCheck.Packer packer, List<String> known, long offset)
            throws IOException {
        long from = Files.exists(pack) && offset <= Files.size(pack) ? offset : 0;
        CodeExchange.Packed packed = from == 0 ? packer.pack(known, pack) : null;
        try (InputStream input = Files.newInputStream(pack)) {
            input.skipNBytes(from);
            return new Sync.Piece(
                    from,
                    Base64.getEncoder().encodeToString(input.readNBytes(Sync.PIECE_BYTES)),
                    Files.size(pack),
                    packed == null ? List.of() : packed.shallow(),
                    packed == null ? null : packed.layout());
        }
    }

    /** Adds a piece to the answer to a check if it is the next one. Whoever waits for the check reads the answer when it is whole. */
    public CompletableFuture<Sync.Received> writeAnswer(
            Actor caller, String instance, String runId, long size, long offset, byte[] data) {
        RemoteCheck check = runners.checkOf(caller, instance, runId).orElseThrow(() -> noCheck(runId));
        if (size > Sync.LARGEST_ANSWER || offset + data.length > size) {
            String why = "The answer of the runner " + check.runner().key() + " takes more than "
                    + (size > Sync.LARGEST_ANSWER
                            ? (Sync.LARGEST_ANSWER >> 20) + " MiB. Name fewer reports in the repository's settings."
                            : "its stated size.");
            check.lost(why);
            throw new Refusal(Refusal.Reason.PARAMETER_TOO_LONG, why);
        }
        return inBackground(check, () -> {
            Path answer = folderOf(check).resolve("answer.json");
            long arrived = append(answer, offset, data);
            if (arrived == size) {
                check.answered(answer);
            }
            return new Sync.Received(arrived, arrived == size);
        });
    }

    private static Path folderOf(RemoteCheck check) {
        if (check.isOver()) {
            throw noCheck(check.job.order().runId());
        }
        return check.job.folder();
    }

    private static Refusal noCheck(String runId) {
        return new Refusal(Refusal.Reason.RUN_NOT_FOUND, "This runner has no check " + runId + ".");
    }

    /** Adds a piece to a file if it is the first or the next, and returns the file's length. */
    private static long append(Path file, long offset, byte[] data) throws IOException {
        if (offset == 0) {
            Files.write(file, data);
        } else if (offset == file.toFile().length()) {
            Files.write(file, data, StandardOpenOption.APPEND);
        }
        return file.toFile().length();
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
            if (append(pack, offset, data) == size) {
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

    /** The transfers of one {@code owner}, which is a run or a check, take turns. */
    private <T> CompletableFuture<T> inBackground(Object owner, FileWork<T> work) {
        return CompletableFuture.supplyAsync(
                () -> {
                    synchronized (owner) {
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
