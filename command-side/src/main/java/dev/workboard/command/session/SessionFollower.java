package dev.workboard.command.session;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.Call;
import dev.workboard.command.card.CardWrite;
import dev.workboard.command.card.RunEndings;
import dev.workboard.domain.Text;
import dev.workboard.domain.Values;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardFailure;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Execution;
import dev.workboard.domain.card.FailureCause;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.Stale;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.card.WorkEvent.ExecutionRecorded;
import dev.workboard.domain.card.WorkEvent.StaleCleared;
import dev.workboard.domain.card.WorkEvent.StaleMarked;
import dev.workboard.domain.card.WorkerSessions;
import dev.workboard.domain.session.Session;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Moves cards as the runs of their sessions start and end. It leaves claims alone and sends no notification, and it
 * never undoes a later move by a person.
 */
final class SessionFollower {
    private static final long SILENCE = Duration.ofMinutes(30).toMillis();

    private SessionFollower() {}

    /** The cards that name the session, and the one whose worker it is. */
    static List<Card> cardsOf(Call call, String sessionKey) {
        List<CardId> linked = new ArrayList<>(call.guards().cards().withSession(sessionKey));
        WorkerSessions.cardOf(sessionKey)
                .map(call::findCard)
                .filter(card -> card.session() == null && WorkerSessions.isWorkerOf(sessionKey, card))
                .ifPresent(card -> linked.add(card.id()));
        return call.cards(linked);
    }

    static void follow(Call call, Session session) {
        for (Card card : cardsOf(call, session.key())) {
            if (card.archived() || card.status() == Status.DONE) {
                continue;
            }
            if (card.launched() || isOfLaunch(card, session)) {
                endLaunchedRun(call, card, session);
            } else if (!(session.run().ended() && isAnotherRun(card, session))) {
                follow(call, card, session);
            }
        }
    }

    private static boolean isOfLaunch(Card card, Session session) {
        return card.launch() != null
                && session.runId() != null
                && session.runId().equals(card.launch().acceptedRunId());
    }

    /**
     * Ends the work on a card whose dispatched run has ended. Such a run changes its card in no other way here, and
     * only while the card still has the run's claim.
     */
    private static void endLaunchedRun(Call call, Card card, Session session) {
        if (card.launched()
                && !card.awaitsLaunch()
                && session.run().ended()
                && isOfLaunch(card, session)
                && Objects.equals(card.run(), session.runId())) {
            RunEndings.end(
                    call,
                    card,
                    session.run() == Session.Run.COMPLETED
                            ? null
                            : new CardFailure(
                                    FailureCause.RUN_FAILED, "The run ended as " + Text.word(session.run()) + "."));
        }
    }

    private static boolean isAnotherRun(Card card, Session session) {
        return session.runId() != null
                && card.run() != null
                && !card.run().equals(session.runId())
                && !card.run().startsWith("workboard:" + card.id() + ":");
    }

    private static void follow(Call call, Card card, Session session) {
        CardWrite write = CardWrite.of(call, card);
        if (session.changedAt() >= requireNonNullElse(card.get(Field.LIFECYCLE_SOURCE_AT), card.movedAt())) {
            link(write, session, call.now());
            Status target = statusFor(session.run(), card.status());
            if (target != card.status()
                    && call.guards()
                            .cards()
                            .readiness(card)
                            .holds(card.status(), target, call.now())
                            .isEmpty()) {
                write.move(target).edit(Fields.NONE.with(Field.LIFECYCLE_SOURCE_AT, session.changedAt()));
            }
        }
        Card followed = write.card();
        boolean silent = session.run().live()
                && call.now() - session.changedAt() > SILENCE
                && (followed.executing() || followed.status() == Status.RUNNING);
        if (silent && card.stale() == null) {
            write.add(new StaleMarked(new Stale(
                    call.now(),
                    "The session is marked as running, and has been silent for 30 minutes.",
                    session.lastActivityAt())));
        } else if (!silent && card.stale() != null) {
            write.add(new StaleCleared());
        }
        write.commitIfChanged();
    }

    private static void link(CardWrite write, Session session, long now) {
        Card card = write.card();
        String key = requireNonNullElse(card.session(), session.key());
        String runId = Values.or(session.runId(), card.run());
        write.edit(Fields.NONE.with(Field.SESSION_KEY, key).withDefault(Field.RUN_ID, runId));
        Execution.State state = session.run().live()
                ? Execution.State.RUNNING
                : session.run() == Session.Run.IDLE
                        ? Execution.State.IDLE
                        : session.run() == Session.Run.COMPLETED ? Execution.State.REVIEW : Execution.State.BLOCKED;
        Execution old = card.execution();
        if (old == null) {
            write.add(new ExecutionRecorded(new Execution(
                    Execution.idFor(card.id()), Execution.Mode.AUTONOMOUS, state, now, now, null, null, key, runId)));
        } else if (old.status() != state || !key.equals(old.sessionKey()) || !Objects.equals(runId, old.runId())) {
            Execution next = old.linkedTo(key, runId, now).in(state, now);
            if (!next.attemptId().equals(old.attemptId())) {
                if (card.executing()) { // no attempt stays open behind the one that follows it
                    write.add(new ExecutionRecorded(old.in(Execution.State.IDLE, now)));
                }
                next = new Execution(old.id(), old.mode(), state, now, now, old.engine(), old.model(), key, runId);
            }
            write.add(new ExecutionRecorded(next));
        }
    }

    private static Status statusFor(Session.Run run, Status current) {
        if (run.live()) {
            return current.starts() ? Status.RUNNING : current;
        }
        boolean active = current == Status.TODO || current == Status.READY || current == Status.RUNNING;
        return !run.ended() || !active ? current : run == Session.Run.COMPLETED ? Status.REVIEW : Status.BLOCKED;
    }
}
