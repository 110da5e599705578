package dev.workboard.workers.dispatch;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.Writer;
import dev.workboard.command.card.CardWrite;
import dev.workboard.command.dispatch.NoteOnRun;
import dev.workboard.command.dispatch.ReadAllowance;
import dev.workboard.command.dispatch.RecordHosts;
import dev.workboard.command.dispatch.RecordIsolation;
import dev.workboard.command.dispatch.RunClaim;
import dev.workboard.command.gate.RecordReview;
import dev.workboard.command.usage.RecordUsage;
import dev.workboard.domain.Actor;
import dev.workboard.domain.access.AccessKey;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.AgentSession;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Hosts;
import dev.workboard.domain.card.Usage;
import dev.workboard.domain.card.WorkerLog;
import dev.workboard.node.config.LiveSettings;
import dev.workboard.node.wire.Failure;
import dev.workboard.table.RunnerRunTable.Counted;
import dev.workboard.workers.engine.Review;
import dev.workboard.workers.runtime.RunRecorder;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Records an engine's session and usage on its card. Agents count for a whole session, so this remembers what has been
 * recorded of it, in earlier runs too, and records only the rest.
 */
public final class CardRunRecorder implements RunRecorder {
    private static final Logger LOG = LoggerFactory.getLogger(CardRunRecorder.class);

    /** Whose run is counted. A session can be resumed only by the same agent, with the same engine, in the same folder. */
    public record Subject(
            RunClaim claim, BoardId board, String agentId, boolean reviews, String engine, String folder) {
        public static Subject of(Card claimed, @Nullable String engine, String folder) {
            return new Subject(
                    RunClaim.of(claimed),
                    claimed.board(),
                    claimed.owner(),
                    claimed.atGate(),
                    requireNonNullElse(engine, ""),
                    folder);
        }

        private AgentSession session(String id) {
            return new AgentSession(agentId, engine, folder, id);
        }

        /** Returns where the counting starts. A reviewer starts afresh, and leaves the author's session on the card. */
        public Counted start(Card claimed) {
            AgentSession last = reviews ? null : claimed.resumableSession();
            return last != null && last.equals(session(last.id()))
                    ? new Counted(last.id(), claimed.runs().sessionUsage())
                    : new Counted(null, Usage.NONE);
        }
    }

    private final Writer writer;
    private final LiveSettings settings;
    private final Subject subject;
    private final Counted before;
    private final BiConsumer<Call, Counted> keep;
    private Counted counted;

    /** {@code keep} stores what has been counted, in the same commit, for a run that may outlive this server. */
    public CardRunRecorder(
            Writer writer, LiveSettings settings, Subject subject, Counted start, BiConsumer<Call, Counted> keep) {
        this.writer = writer;
        this.settings = settings;
        this.subject = subject;
        this.keep = keep;
        before = start;
        counted = start;
    }

    @Override
    public @Nullable String resumedSession() {
        return before.session();
    }

    @Override
    public Usage usedBefore() {
        return before.usage();
    }

    @Override
    public @Nullable Long allowanceMicros() {
        return writer.send(new ReadAllowance(subject.claim.cardId()), Supervisor.ACTOR)
                .join()
                .orElse(null);
    }

    @Override
    public synchronized void session(String id) {
        if (!id.equals(counted.session())) {
            counted = new Counted(id, Usage.NONE);
            if (!subject.reviews) {
                count(NoteOnRun.session(subject.claim, subject.session(id)), counted);
            }
        }
    }

    @Override
    public synchronized void used(Usage sessionTotal, @Nullable String model) {
        Usage total = sessionTotal;
        if (!total.plausible()) {
            total = total.costing(null);
            warn("The agent reported " + (total.plausible() ? "a cost" : "a number of tokens")
                    + " that is negative or absurd. It was not counted.");
        }
        Usage fresh = settings.now().priced(total.since(counted.usage()), model);
        // What cannot be recorded now is part of the next report.
        if (total.plausible() && !fresh.amountsToNothing()) {
            count(
                    new RecordUsage(
                            subject.claim.cardId(), subject.board, subject.agentId, model, counted.session(), fresh),
                    new Counted(counted.session(), counted.usage().plus(fresh)));
        }
    }

    /** Whether this total has been recorded in full, or never will be. */
    public synchronized boolean isSettled(Usage sessionTotal) {
        return !sessionTotal.plausible() || sessionTotal.since(counted.usage()).amountsToNothing();
    }

    private synchronized void count(Command<Boolean> command, Counted next) {
        Command<Boolean> keeping = new Command<>() {
            @Override
            public Boolean run(Call call) {
                keep.accept(call, next);
                return command.run(call);
            }

            @Override
            public Class<?> commandType() {
                return command.commandType();
            }
        };
        if (send(keeping)) {
            counted = next;
        }
    }

    @Override
    public void reviewed(Review review) {
        if (subject.reviews) {
            send(
                    new RecordReview(subject.claim, review.approves(), review.comment(), review.lines()),
                    new Actor(Actor.Type.AGENT, subject.agentId, AccessKey.ENGINE_KEY));
        }
    }

    /** A worker must not start if this cannot be recorded, since its checks would then run without isolation. */
    @Override
    public void isolated(boolean isolated) {
        if (!subject.reviews) {
            writer.send(new RecordIsolation(subject.claim, isolated), Supervisor.ACTOR)
                    .join();
        }
    }

    @Override
    public void contacted(Hosts hosts) {
        send(new RecordHosts(subject.claim.cardId(), hosts));
    }

    @Override
    public void warn(String message) {
        send(call -> CardWrite.of(call, call.card(subject.claim.cardId()))
                .log(WorkerLog.Level.WARNING, message, null, null)
                .commit());
    }

    private boolean send(Command<?> command) {
        return send(command, Supervisor.ACTOR);
    }

    private boolean send(Command<?> command, Actor actor) {
        return writer.send(command, actor)
                .handle((result, failure) -> {
                    if (failure != null) {
                        LOG.warn(
                                "Something about a run on the card {} could not be recorded: {}",
                                subject.claim.cardId(),
                                Failure.of(failure).message());
                    }
                    return failure == null;
                })
                .join();
    }
}
