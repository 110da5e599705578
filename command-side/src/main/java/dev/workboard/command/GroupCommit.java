package dev.workboard.command;

import dev.workboard.command.guard.ForeignWrites;
import dev.workboard.command.guard.GuardCache;
import dev.workboard.command.guard.Guards;
import dev.workboard.domain.Actor;
import dev.workboard.domain.OutcomeUnknown;
import dev.workboard.domain.Unavailable;
import dev.workboard.domain.redaction.EventRedacted;
import dev.workboard.log.Appender;
import dev.workboard.log.EventLog;
import dev.workboard.sql.Sql;
import dev.workboard.sql.StorageException;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.axonframework.commandhandling.CommandMessage;
import org.axonframework.commandhandling.GenericCommandMessage;
import org.axonframework.commandhandling.SimpleCommandBus;
import org.axonframework.messaging.GenericMessage;
import org.axonframework.messaging.MessageHandler;
import org.axonframework.messaging.MetaData;
import org.axonframework.messaging.unitofwork.RollbackConfigurationType;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a group of commands in one transaction. Each crosses Axon's bus under its own type, in a savepoint of its own. */
final class GroupCommit implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(GroupCommit.class);
    private static final String ACTOR = "actor";

    private static final long GROUP_BYTES = 8L << 20;

    private enum Phase {
        BEGINNING,
        RUNNING,
        COMMITTING
    }

    private final EventLog log;
    private final Sql sql;
    private final Appender appender;
    private final Aggregates aggregates;
    private final GuardCache guardCache;
    private final ForeignWrites foreignWrites;
    private final SimpleCommandBus bus;
    private final MessageHandler<CommandMessage<?>> handler;
    private final Set<Class<?>> subscribed = new HashSet<>();
    private boolean failing;

    /** What the commands that have run since {@link #takeHeldBytes} hold in memory until they are answered. */
    private long heldBytes;

    GroupCommit(EventLog log, InstantSource clock, Supplier<String> ids) {
        this.log = log;
        sql = log.database().connectWriter();
        appender = new Appender(sql);
        appender.resume(log.end(sql));
        sql.rollback();
        renewOutdatedGuards();
        guardCache = new GuardCache(sql);
        foreignWrites = new ForeignWrites(log.database());
        aggregates = new Aggregates(new LogEventStore(sql, appender));

        bus = SimpleCommandBus.builder()
                .transactionManager(new Savepoints(sql))
                .rollbackConfiguration(RollbackConfigurationType.ANY_THROWABLE)
                .build();
        handler = message -> {
            Actor actor = (Actor) Objects.requireNonNull(message.getMetaData().get(ACTOR));
            Object result = ((Command<?>) message.getPayload())
                    .run(new Call(sql, aggregates, guardCache, appender, ids, actor, clock.millis()));
            heldBytes += WorkingSet.current().bytes();
            return result;
        };
    }

    private void renewOutdatedGuards() {
        Guards guards = new Guards(sql);
        boolean current = guards.areCurrent();
        sql.rollback();
        if (!current) {
            log.database().beginWrite(sql);
            guards.rebuildFromLog();
            sql.update("COMMIT");
        }
    }

    /**
     * Leaves each submission with its outcome, and returns whether the group was committed. If the database refuses a
     * statement, each half of the group is tried alone, so that one command's fault fails no other.
     *
     * @param topUp is run once the write lock is held, and may add the submissions that have arrived during the wait for it
     */
    synchronized boolean run(List<Submission<?>> group, Runnable topUp) {
        Phase phase = Phase.BEGINNING;
        long heldBefore = heldBytes;
        try {
            log.database().beginWrite(sql);
            catchUp();
            topUp.run();
            long start = appender.head().position();
            phase = Phase.RUNNING;
            group.forEach(this::dispatch);
            sql.flush();
            phase = Phase.COMMITTING;
            if (appender.head().position() > start) {
                log.database().commit(sql, appender.head().position());
            } else {
                sql.update("COMMIT");
            }
            failing = false;
        } catch (RuntimeException e) {
            sql.rollback();
            aggregates.forgetAll();
            guardCache.clear();
            heldBytes = heldBefore;
            boolean lost = e instanceof StorageException storage && storage.connectionLost();
            if (phase == Phase.RUNNING && !lost && group.size() > 1) {
                boolean first = run(group.subList(0, group.size() / 2), () -> {});
                return run(group.subList(group.size() / 2, group.size()), () -> {}) && first;
            }
            fail(group, e, phase == Phase.COMMITTING && lost);
            return false;
        }
        aggregates.forgetCompleted();
        log.announce(appender.head(), appender.appended());
        return true;
    }

    synchronized long takeHeldBytes() {
        long held = heldBytes;
        heldBytes = 0;
        return held;
    }

    private void fail(List<Submission<?>> group, RuntimeException cause, boolean outcomeUnknown) {
        if (!failing) {
            LOG.error("Commits are failing after position {}: {}", log.committed(), cause.getMessage());
        }
        failing = true;
        RuntimeException failure = outcomeUnknown
                ? new OutcomeUnknown("The database went away during the commit (" + cause.getMessage() + ")", cause)
                : new Unavailable(
                        "The log could not be written, and nothing was changed: " + cause.getMessage(), cause);
        group.forEach(submission -> submission.fail(failure));
    }

    /** Erases the old pages of the database; writes wait meanwhile. */
    synchronized void scrub() {
        log.database().scrub(sql);
    }

    private void catchUp() {
        long known = appender.head().position();
        appender.resume(log.end(sql));
        if (appender.head().position() > known) {
            List<String> written =
                    foreignWrites.follow(sql, guardCache, known, appender.head().position());
            if (written.stream().anyMatch(EventRedacted.STREAM::owns)) {
                aggregates.forgetAll();
            }
            aggregates.forget(written);
        }
    }

    /** A storage error may have undone the whole transaction, so it fails the group; any other only its command. */
    private <R> void dispatch(Submission<R> submission) {
        submission.postponed = heldBytes > GROUP_BYTES;
        if (submission.postponed) {
            return;
        }
        Class<?> type = submission.command.commandType();
        if (subscribed.add(type)) { // a command carries its own decision, so no list of handlers is kept
            bus.subscribe(type.getName(), handler);
        }
        CommandMessage<Command<R>> command = new GenericCommandMessage<>(
                new GenericMessage<>(submission.command, MetaData.with(ACTOR, submission.actor)), type.getName());
        long changesBefore = guardCache.changes();
        bus.<Command<R>, R>dispatch(command, (message, result) -> {
            if (!result.isExceptional()) {
                submission.succeed(result.getPayload());
            } else if (result.exceptionResult() instanceof StorageException storage) {
                throw storage;
            } else {
                submission.fail(result.exceptionResult());
                if (guardCache.changes() != changesBefore) {
                    guardCache.clear();
                }
            }
        });
    }

    @Override
    public void close() {
        sql.close();
    }
}
