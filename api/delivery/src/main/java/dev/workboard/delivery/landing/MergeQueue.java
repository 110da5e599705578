package dev.workboard.delivery.landing;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.Command;
import dev.workboard.command.Writer;
import dev.workboard.command.gate.ChangeRound;
import dev.workboard.command.gate.HoldChanges;
import dev.workboard.command.gate.RecordChecks;
import dev.workboard.command.gate.RecordLandings;
import dev.workboard.command.gate.ReturnChange;
import dev.workboard.delivery.change.Committer;
import dev.workboard.delivery.check.Baselines;
import dev.workboard.delivery.check.Checks;
import dev.workboard.delivery.git.Merge;
import dev.workboard.delivery.repository.Project;
import dev.workboard.delivery.repository.Repositories;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CardChange.State;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.repository.GeneratedFiles;
import dev.workboard.query.bus.Queries;
import dev.workboard.query.gate.ListChanges;
import dev.workboard.workers.dispatch.Workspaces;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Lands the changes that wait for one repository. It puts those that its {@link QueueState} chooses on the branch's tip as one commit each,
 * checks the last of those, and hands them to a {@link Landing}.
 */
public final class MergeQueue {
    /** What the queues of all repositories work with. */
    public record Services(
            Repositories repositories,
            Checks checks,
            Baselines baselines,
            Landing landing,
            Queries queries,
            Writer writer,
            InstantSource clock) {}

    private final String repository;
    private final Services with;
    private volatile QueueState state = QueueState.FRESH;

    /** The batches that have passed and could not land yet, so that waiting for a remote does not run the checks again. */
    private final Map<List<ChangeRound>, Batch> passed = new HashMap<>();

    public MergeQueue(String repository, Services with) {
        this.repository = repository;
        this.with = with;
    }

    public List<Card> waiting() {
        return with.queries
                .ask(new ListChanges(
                        State.LANDING,
                        repository,
                        QueueState.LARGEST_BATCH + state.setAside().size()))
                .join();
    }

    private static List<QueueState.Waiting> entriesOf(List<Card> cards) {
        return cards.stream()
                .map(card -> new QueueState.Waiting(ChangeRound.of(card), isOverridden(card)))
                .toList();
    }

    private static boolean isOverridden(Card card) {
        return requireNonNull(card.change()).override() != null;
    }

    /** Whether a turn would find anything to try. */
    public boolean hasWork() {
        return !state.next(entriesOf(waiting()), with.clock.millis()).isEmpty();
    }

    /** Takes one turn. It throws for a fault that holds the whole queue. Only one turn may run at a time. */
    public void turn(BooleanSupplier leads) throws IOException {
        List<Card> waiting = waiting();
        Project project = with.repositories.open(repository);
        String tip = with.repositories.fetch(project);
        Map<CardId, String> landed = with.landing.readBack(project, waiting, tip);
        if (!landed.isEmpty() && !send(new RecordLandings(landed)).isEmpty()) {
            return;
        }
        state = state.within(entriesOf(waiting));
        List<ChangeRound> chosen = state.next(entriesOf(waiting), with.clock.millis());
        Set<ChangeRound> rounds = waiting.stream().map(ChangeRound::of).collect(Collectors.toSet());
        passed.values()
                .removeIf(batch -> !batch.tip().equals(tip)
                        || !batch.settings().equals(project.settings())
                        || !rounds.containsAll(batch.rounds()));
        try {
            Batch batch = passed.containsKey(chosen)
                    ? passed.get(chosen)
                    : check(
                            project,
                            waiting.stream()
                                    .filter(card -> chosen.contains(ChangeRound.of(card)))
                                    .toList(),
                            tip,
                            leads);
            if (batch != null && leads.getAsBoolean()) {
                passed.put(chosen, batch);
                land(project, batch);
                passed.remove(chosen);
            }
        } catch (Workspaces.RepositoryAway | InterruptedIOException e) {
            throw e;
        } catch (IOException e) {
            state = state.afterFault(chosen, with.clock.millis());
            send(new HoldChanges(chosen, State.LANDING, Repositories.describe(e)));
        }
    }

    /** Builds a batch, and returns it if its checks pass. */
    private @Nullable Batch check(Project project, List<Card> cards, String tip, BooleanSupplier leads)
            throws IOException {
        Batch built = new Batch(
                tip,
                project.settings(),
                build(project, cards, tip),
                new Checks.Outcome(List.of(), GeneratedFiles.NONE));
        if (built.commits().isEmpty() || isOverridden(cards.get(0))) {
            return built.commits().isEmpty() ? null : built;
        }
        Checks.Outcome outcome = with.checks.run(
                new Checks.Request(project, Checks.Purpose.QUEUE, built.head(), tip, null, leads, step -> {}));
        if (outcome.passed()) {
            return new Batch(tip, project.settings(), built.commits(), outcome);
        }
        state = state.afterFailure(built.rounds());
        if (built.commits().size() == 1) {
            send(new RecordChecks(built.rounds().get(0), State.LANDING, outcome.results()));
        } else {
            send(new HoldChanges(built.rounds(), State.LANDING, null));
        }
        return null;
    }

    /** A change that conflicts behind others waits for them, since they may not land. Only one that conflicts with the tip is returned. */
    private Map<ChangeRound, String> build(Project project, List<Card> cards, String tip) throws IOException {
        Committer committer = Committer.of(project);
        Map<ChangeRound, String> commits = new LinkedHashMap<>();
        String head = tip;
        for (Card card : cards) {
            GateEvent.ChangeCommitted committed =
                    requireNonNull(requireNonNull(card.change()).committed());
            if (!with.repositories.obtain(project, committed)) {
                send(ReturnChange.forMissingCommit(ChangeRound.of(card), State.LANDING));
                continue;
            }
            Merge merge = Merge.apply(project.copy(), committed.commit(), committed.base(), head);
            if (merge.clean()) {
                head = committer.commit(card, merge.tree(), head);
                commits.put(ChangeRound.of(card), head);
            } else if (commits.isEmpty()) {
                send(new ReturnChange(
                        ChangeRound.of(card),
                        State.LANDING,
                        CardChange.ReturnCause.CONFLICT,
                        merge.describeConflict()));
            }
        }
        return commits;
    }

    /** The batch's run is the new tip's baseline. It is recorded first, so that the cards which the landing frees find it. */
    private void land(Project project, Batch batch) throws IOException {
        if (with.landing.land(project, batch)) {
            if (!batch.checks().results().isEmpty()) {
                with.baselines.record(project, batch.head(), batch.checks());
            }
            Map<CardId, String> landed = new LinkedHashMap<>();
            batch.commits().forEach((round, commit) -> landed.put(round.cardId(), commit));
            send(new RecordLandings(landed));
            state = state.afterLanding(batch.rounds());
        }
    }

    private <R> R send(Command<R> command) {
        return with.writer.send(command, Repositories.ACTOR).join();
    }
}
