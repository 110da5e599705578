package dev.workboard.command;

import dev.workboard.domain.Actor;
import dev.workboard.domain.Unavailable;
import dev.workboard.domain.redaction.EventRedacted;
import dev.workboard.log.Appender;
import dev.workboard.log.EventLog;
import dev.workboard.log.LogTables;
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
import org.axonframework.messaging.MessageHandler;
import org.axonframework.messaging.MetaData;
import org.axonframework.messaging.unitofwork.RollbackConfigurationType;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a group of commands in one transaction. Each crosses Axon's bus under its own type, in a savepoint of its own. */
final class GroupCommit implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(GroupCommit.class);
    private static final String ACTOR = "actor";

    private final EventLog log;
    private final Sql sql;
    private final Appender appender;
    private final Aggregates aggregates;
    private final SimpleCommandBus bus;
    private final MessageHandler<CommandMessage<?>> handler;
    private final Set<Class<?>> subscribed = new HashSet<>();
    private boolean failing;

    GroupCommit(EventLog log, InstantSource clock, Supplier<String> ids) {
        this.log = log;
        sql = log.database().connect();
        appender = new Appender(sql);
        appender.resume();
        sql.rollback();
        aggregates = new Aggregates(new LogEventStore(sql, appender));

        bus = SimpleCommandBus.builder()
                .transactionManager(new Savepoints(sql))
                .rollbackConfiguration(RollbackConfigurationType.ANY_THROWABLE)
                .build();
        handler = message -> {
            Actor actor = (Actor) Objects.requireNonNull(message.getMetaData().get(ACTOR));
            return ((Command<?>) message.getPayload())
                    .run(new Call(sql, aggregates, appender, ids, actor, clock.millis()));
        };
    }

    /** Leaves each submission with its outcome, and returns whether the group was committed. */
    synchronized boolean run(List<Submission<?>> group) {
        long start = appender.head().position();
        boolean committing = false;
        try {
            log.database().beginWrite(sql);
            catchUp();
            start = appender.head().position();
            group.forEach(this::dispatch);
            committing = true;
            if (appender.head().position() > start) {
                log.database().commit(sql, appender.head().position());
            } else {
                sql.update("COMMIT");
            }
            failing = false;
        } catch (RuntimeException e) {
            if (!failing) {
                LOG.error("Commits are failing after position {}: {}", start, e.getMessage());
            }
            failing = true;
            sql.rollback();
            aggregates.forgetAll();
            Unavailable failure = new Unavailable(
                    (committing && e instanceof StorageException storage && storage.connectionLost()
                                    ? "The database went away during the commit, so the write may or may not have happened: "
                                    : "The log could not be written, and nothing was changed: ")
                            + e.getMessage(),
                    e);
            group.forEach(submission -> submission.fail(failure));
            return false;
        }
        log.announce(appender.head().position());
        return true;
    }

    /** Erases the old pages of the database; writes wait meanwhile. */
    synchronized void scrub() {
        log.database().scrub(sql);
    }

    private void catchUp() {
        long known = appender.head().position();
        appender.resume();
        if (appender.head().position() > known) {
            List<String> written = new LogTables(sql)
                    .streamsWrittenBetween(known, appender.head().position());
            if (written.stream().anyMatch(EventRedacted.STREAM::owns)) {
                aggregates.forgetAll();
            }
            aggregates.forget(written);
        }
    }

    /** A storage error may have undone the whole transaction, so it fails the group; any other only its command. */
    private <R> void dispatch(Submission<R> submission) {
        Class<?> type = submission.command.getClass();
        if (subscribed.add(type)) { // a command carries its own decision, so no list of handlers is kept
            bus.subscribe(type.getName(), handler);
        }
        CommandMessage<Command<R>> command =
                new GenericCommandMessage<>(submission.command, MetaData.with(ACTOR, submission.actor));
        bus.<Command<R>, R>dispatch(command, (message, result) -> {
            if (!result.isExceptional()) {
                submission.succeed(result.getPayload());
            } else if (result.exceptionResult() instanceof StorageException storage) {
                throw storage;
            } else {
                submission.fail(result.exceptionResult());
            }
        });
    }

    @Override
    public void close() {
        sql.close();
    }
}
