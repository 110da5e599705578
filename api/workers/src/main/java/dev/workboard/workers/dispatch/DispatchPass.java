package dev.workboard.workers.dispatch;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.workboard.command.Command;
import dev.workboard.command.Writer;
import dev.workboard.command.card.ClaimCard;
import dev.workboard.command.dispatch.DataPass;
import dev.workboard.command.dispatch.ListSkipped;
import dev.workboard.command.dispatch.PickToStart;
import dev.workboard.command.guard.ReadyQueue;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.node.cluster.Cluster;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One pass of dispatch. It first runs the {@link DataPass}, which updates cards without starting anything, and then
 * starts workers on the cards that are ready.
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

    private final Writer writer;
    private final Cluster cluster;
    private final Launcher launcher;
    private final Launcher.Options options;
    private final @Nullable BoardId board;
    private final List<Launcher.Started> started = new ArrayList<>();
    private final Map<CardId, StartFailure> failures = new LinkedHashMap<>();

    DispatchPass(Writer writer, Cluster cluster, Launcher launcher, Launcher.Options options, @Nullable BoardId board) {
        this.writer = writer;
        this.cluster = cluster;
        this.launcher = launcher;
        this.options = options;
        this.board = board;
    }

    /**
     * Runs the pass. It ends when no card can start, after {@code maxStarts} starts or twice as many claims, or when
     * {@code ended} turns true.
     */
    DataPass.Outcome run(long maxStarts, BooleanSupplier ended) {
        DataPass.Outcome data = send(new DataPass(board));
        List<String> triedOwners = new ArrayList<>();
        List<String> startedOwners = new ArrayList<>();
        Collection<ReadyQueue.Candidate> passed = List.of();
        while (started.size() < maxStarts && triedOwners.size() / 2 < maxStarts && !ended.getAsBoolean()) {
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
            ClaimCard.Claimed claimed = pick.claimed();
            if (pick.exhausted()) {
                break;
            }
            if (claimed == null) {
                continue;
            }
            triedOwners.add(claimed.card().owner());
            try {
                started.add(launcher.launch(claimed, options).withoutCard());
                startedOwners.add(claimed.card().owner());
            } catch (Refusal failure) {
                fail(claimed.card(), failure.getMessage());
            }
        }
        return data;
    }

    Report report(DataPass.Outcome data) {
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
