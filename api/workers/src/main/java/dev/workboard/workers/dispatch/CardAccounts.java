package dev.workboard.workers.dispatch;

import dev.workboard.command.Command;
import dev.workboard.command.Writer;
import dev.workboard.command.card.CardWrite;
import dev.workboard.command.dispatch.NoteOnRun;
import dev.workboard.command.dispatch.ReadAllowance;
import dev.workboard.command.dispatch.RunClaim;
import dev.workboard.command.usage.RecordUsage;
import dev.workboard.domain.Text;
import dev.workboard.domain.card.AgentSession;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Usage;
import dev.workboard.domain.card.WorkerLog;
import dev.workboard.node.config.LiveSettings;
import dev.workboard.node.config.Settings;
import dev.workboard.node.wire.Failure;
import dev.workboard.workers.runtime.RunAccounts;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Records an engine's session and usage on its card. Agents count for a whole session, so this remembers what has been
 * recorded of it, in earlier runs too, and records only the rest.
 */
final class CardAccounts implements RunAccounts {
    private static final Logger LOG = LoggerFactory.getLogger(CardAccounts.class);

    private final Writer writer;
    private final LiveSettings settings;
    private final Card card;
    private final String engine;
    private final String folder;
    private final @Nullable String resumed;
    private @Nullable String session;
    private Usage recorded;

    CardAccounts(Writer writer, LiveSettings settings, Card claimed, Settings.Agent agent, Path folder) {
        this.writer = writer;
        this.settings = settings;
        this.card = claimed;
        this.engine = agent.engine() == null ? "" : Text.word(agent.engine());
        this.folder = folder.toString();
        // A reviewer starts afresh, and leaves the author's session on the card.
        AgentSession last = claimed.atGate() ? null : claimed.resumableSession();
        resumed = last != null && last.equals(sessionNamed(last.id())) ? last.id() : null;
        session = resumed;
        recorded = usedBefore();
    }

    private AgentSession sessionNamed(String id) {
        return new AgentSession(card.owner(), engine, folder, id);
    }

    @Override
    public @Nullable String resumedSession() {
        return resumed;
    }

    @Override
    public Usage usedBefore() {
        return resumed == null ? Usage.NONE : card.runs().sessionUsage();
    }

    @Override
    public @Nullable Long allowanceMicros() {
        return writer.send(new ReadAllowance(card.id()), Supervisor.ACTOR)
                .join()
                .orElse(null);
    }

    @Override
    public synchronized void session(String id) {
        if (!id.equals(session)) {
            session = id;
            recorded = Usage.NONE;
            if (!card.atGate()) {
                send(NoteOnRun.session(RunClaim.of(card), sessionNamed(id)));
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
        Usage fresh = settings.now().priced(total.since(recorded), model);
        // What cannot be recorded now is part of the next report.
        if (total.plausible()
                && !fresh.amountsToNothing()
                && send(new RecordUsage(card.id(), card.board(), card.owner(), model, session, fresh))) {
            recorded = recorded.plus(fresh);
        }
    }

    @Override
    public void warn(String message) {
        send(call -> CardWrite.of(call, call.card(card.id()))
                .log(WorkerLog.Level.WARNING, message, null, null)
                .commit());
    }

    private boolean send(Command<?> command) {
        return writer.send(command, Supervisor.ACTOR)
                .handle((result, failure) -> {
                    if (failure != null) {
                        LOG.warn(
                                "Something about a run on the card {} could not be recorded: {}",
                                card.id(),
                                Failure.of(failure).message());
                    }
                    return failure == null;
                })
                .join();
    }
}
