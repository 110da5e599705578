package dev.workboard.protocol.history;

import static dev.workboard.protocol.param.Params.text;
import static dev.workboard.protocol.param.Params.whole;
import static dev.workboard.protocol.param.Signature.needing;

import dev.workboard.command.Writer;
import dev.workboard.command.redaction.EraseFromSideTables;
import dev.workboard.command.redaction.Redact;
import dev.workboard.command.redaction.RedactText;
import dev.workboard.domain.Actor;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Unavailable;
import dev.workboard.domain.redaction.LeakedText;
import dev.workboard.log.EventLog;
import dev.workboard.log.LeakSearch;
import dev.workboard.node.Scrubber;
import dev.workboard.node.wire.Failure;
import dev.workboard.node.wire.RequestFault;
import dev.workboard.protocol.catalog.Declarations;
import dev.workboard.protocol.catalog.Invocation;
import dev.workboard.protocol.catalog.OperationGroup;
import dev.workboard.protocol.param.Param;
import dev.workboard.workers.dispatch.WorkerOutput;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The operations that erase text for good: all of one event's, or one secret wherever it is. */
public final class RedactionOperations implements OperationGroup {
    private static final Param<Long> POSITION = whole("position", 0, "The event's.");
    private static final Param<String> REASON =
            text("reason", 1000, "Kept in the log for good, so not the secret itself.");
    private static final Param<LeakedText> TEXT = text(
                    "text", 65_536, "The secret, of at least " + LeakedText.SHORTEST + " characters. Case counts.")
            .map(LeakedText::new);

    /**
     * After a redaction, the log is searched for other copies of each erased text of at least this length. Shorter text
     * would be found all over it by chance.
     */
    private static final int SHORTEST_SEARCHED_TEXT = 8;

    private record Redacted(long position, List<Long> sameTextAt) {}

    private record TextRedacted(List<Long> positions, List<Long> retainedAt, int sessionRecords, int runs) {}

    private final EventLog log;
    private final Writer writer;
    private final WorkerOutput output;
    private final Scrubber scrubber;

    public RedactionOperations(EventLog log, Writer writer, WorkerOutput output, Scrubber scrubber) {
        this.log = log;
        this.writer = writer;
        this.output = output;
        this.scrubber = scrubber;
    }

    public static void declare(Declarations<RedactionOperations> all) {
        all.admin(needing(POSITION, REASON), RedactionOperations::redact)
                .answering(Redacted.class)
                .method(
                        "events.redact",
                        "`{position, sameTextAt}`. For the owner only: erases an event's free text and blobs, on disk too.");
        all.admin(needing(TEXT, REASON), RedactionOperations::redactText)
                .answering(TextRedacted.class)
                .method(
                        "events.redactText",
                        "`{positions, retainedAt, sessionRecords, runs}`. For the owner only: erases a secret from all events, blobs, sessions and workers' output, on disk too. At `retainedAt` it stays, in an id, key or name.");
    }

    private CompletableFuture<?> redact(Invocation call) {
        requireOwner(call);
        long position = call.require(POSITION);
        return call.send(new Redact(position, call.require(REASON)))
                .thenCompose(this::afterScrubbing)
                .thenApply(erased -> new Redacted(
                        position,
                        erased.stream()
                                .filter(text -> text.length() >= SHORTEST_SEARCHED_TEXT)
                                .flatMap(text -> log.read(tables -> tables.positionsHolding(text, 20)).stream())
                                .distinct()
                                .sorted()
                                .toList()));
    }

    private CompletableFuture<?> redactText(Invocation call) {
        requireOwner(call);
        LeakedText secret = call.require(TEXT);
        String reason = call.require(REASON);
        if (reason.contains(secret.text())) {
            throw Refusal.invalid("reason", "The reason stays in the log, so it must not hold the secret.");
        }
        Actor actor = call.caller().actor();
        return CompletableFuture.supplyAsync(
                        () -> eraseEverywhere(secret, reason, actor),
                        task -> new Thread(task, "workboard-redact").start())
                .thenCompose(this::afterScrubbing);
    }

    /** Each event is redacted by a command of its own, so other writes go on in between, and a repeat finishes what was cut short. */
    private TextRedacted eraseEverywhere(LeakedText secret, String reason, Actor actor) {
        LeakSearch found = log.readSql(sql -> LeakSearch.of(sql, secret));
        List<Long> redacted = new ArrayList<>();
        for (long position : found.erasable()) {
            if (writer.send(new RedactText(position, secret, found.blobs(), reason), actor)
                    .join()) {
                redacted.add(position);
            }
        }
        int sessionRecords = writer.send(new EraseFromSideTables(secret), actor).join();
        return new TextRedacted(
                redacted, found.retained(), sessionRecords, output.mask(secret).join());
    }

    private <T> CompletableFuture<T> afterScrubbing(T answer) {
        return scrubber.scrub().handle((scrubbed, failure) -> {
            if (failure != null) {
                throw new Unavailable(
                        "The text is erased, but may still be in unused parts of the files: "
                                + Failure.of(failure).message() + ". Redact it again to finish.",
                        failure);
            }
            return answer;
        });
    }

    private static void requireOwner(Invocation call) {
        if (!call.caller().isOwner()) {
            throw Failure.forbidden(RequestFault.OWNER_ONLY, "Only the owner can redact.")
                    .rejection();
        }
    }
}
