package dev.workboard.workers.dispatch;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.workboard.command.Command;
import dev.workboard.command.Writer;
import dev.workboard.command.card.ClaimCard;
import dev.workboard.command.dispatch.DataPass;
import dev.workboard.command.dispatch.ListSkipped;
import dev.workboard.command.dispatch.PickToStart;
import dev.workboard.command.guard.ReadyQueue;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.node.cluster.Cluster;
import dev.workboard.node.wire.Failure;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/**
 * One pass of dispatch. It first runs the {@link DataPass}, which updates cards without starting anything, and then
 * claims the cards that are ready and begins their launches.
 */
public final class DispatchPass {
    public record StartFailure(CardId cardId, String title, String error) {}

    /** The answer of a pass. Its {@code count} is the sum of the lists' lengths, apart from {@code skipped}. */
    public record Report(
            @JsonUnwrapped DataPass.Outcome data,
            @Nullable List<Launcher.Started> started,
            @Nullable List<StartFailure> startFailures,
            @Nullable List<ListSkipped.Skipped> skipped,
            int count) {

        public static Report of(DataPass.Outcome data) {
            return new Report(data, null, null, null, data.count());
        }
    }

    private record Launching(Card card, CompletableFuture<Launcher.Started> outcome) {}

    private final DispatchQueue thread;
    private final Writer writer;
    private final Cluster cluster;
    private final Launcher launcher;
    private final LaunchOptions options;
    private final @Nullable BoardId board;
    private final long maxStarts;
    private final List<String> triedOwners = new ArrayList<>();

    /** The owner of each card that has started or is being launched. */
    private final List<String> startedOwners = new ArrayList<>();

    private final List<Launcher.Started> started = new ArrayList<>();
    private final Map<CardId, StartFailure> failures = new LinkedHashMap<>();
    private Collection<ReadyQueue.Candidate> passed = List.of();

    DispatchPass(
            DispatchQueue thread,
            Writer writer,
            Cluster cluster,
            Launcher launcher,
            LaunchOptions options,
            @Nullable BoardId board,
            long maxStarts) {
        this.thread = thread;
        this.writer = writer;
        this.cluster = cluster;
        this.launcher = launcher;
        this.options = options;
        this.board = board;
        this.maxStarts = maxStarts;
    }

    /** Runs the pass without waiting for its launches. Call it on the dispatch thread. */
    void run() {
        send(new DataPass(board));
        claimCards();
    }

    /** Runs the pass and awaits its launches, without holding the dispatch thread. Other cards take the place of those that fail. */
    @SuppressWarnings("FutureReturnValueIgnored") // the inner future is unwrapped at once
    CompletableFuture<Report> runAndReport() {
        return thread.submit(() -> {
                    DataPass.Outcome data = send(new DataPass(board));
                    return awaitAndReplace(claimCards()).thenApply(done -> report(data));
                })
                .thenCompose(report -> report);
    }

    /** Claims cards until none can start, or the pass has {@code maxStarts} starts or twice as many claims. */
    private List<Launching> claimCards() {
        List<Launching> launches = new ArrayList<>();
        while (startedOwners.size() < maxStarts && triedOwners.size() / 2 < maxStarts && !thread.isClosing()) {
            PickToStart.Pick pick = send(new PickToStart(
                    board,
                    options.admission(),
                    cluster.node(),
                    List.copyOf(triedOwners),
                    List.copyOf(startedOwners),
                    passed));
            passed = pick.passed();
            if (failures.size() < PickToStart.REFUSALS_LISTED) {
                pick.refused().forEach((card, hold) -> fail(card, hold.message()));
            }
            if (pick.exhausted()) {
                break;
            }
            ClaimCard.Claimed claimed = pick.claimed();
            if (claimed != null) {
                triedOwners.add(claimed.card().owner());
                startedOwners.add(claimed.card().owner());
                launches.add(new Launching(claimed.card(), launcher.launch(claimed, options)));
            }
        }
        return launches;
    }

    private CompletableFuture<Void> awaitAndReplace(List<Launching> launches) {
        return CompletableFuture.allOf(launches.stream().map(Launching::outcome).toArray(CompletableFuture<?>[]::new))
                .handle((all, failure) -> {
                    launches.forEach(this::noteOutcome);
                    return failure != null;
                })
                .thenCompose(anyFailed -> anyFailed && !thread.isClosing()
                        ? thread.submit(this::claimCards).thenCompose(this::awaitAndReplace)
                        : CompletableFuture.completedFuture(null));
    }

    private void noteOutcome(Launching launch) {
        try {
            started.add(launch.outcome.join().withoutCard());
        } catch (CompletionException e) {
            startedOwners.remove(launch.card.owner());
            fail(launch.card, Failure.of(e).message());
        }
    }

    private Report report(DataPass.Outcome data) {
        return new Report(
                data,
                started,
                List.copyOf(failures.values()),
                send(new ListSkipped(board, options.admission())),
                data.count() + started.size() + failures.size());
    }

    private void fail(Card card, String error) {
        failures.put(card.id(), new StartFailure(card.id(), card.title(), error));
    }

    private <R> R send(Command<R> command) {
        return writer.send(command, options.actor()).join();
    }
}
