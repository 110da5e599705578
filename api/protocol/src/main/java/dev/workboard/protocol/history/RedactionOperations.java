package dev.workboard.protocol.history;

import static dev.workboard.protocol.param.Params.text;
import static dev.workboard.protocol.param.Params.whole;
import static dev.workboard.protocol.param.Signature.needing;

import dev.workboard.command.Writer;
import dev.workboard.command.redaction.EraseFromSideTables;
import dev.workboard.command.redaction.Redact;
import dev.workboard.command.redaction.RedactText;
import dev.workboard.concurrent.Scheduler;
import dev.workboard.delivery.change.ChangeRedaction;
import dev.workboard.domain.Actor;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Unavailable;
import dev.workboard.domain.redaction.LeakedText;
import dev.workboard.log.CopySearch;
import dev.workboard.log.Erasure;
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
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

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

    public record Redacted(long position, List<Long> copies, List<Long> sameTextAt) {}

    public record TextRedacted(
            List<Long> positions,
            List<Long> retainedAt,
            int sessionRecords,
            int runs,
            int changes,
            List<ChangeRedaction.BranchCommit> commits,
            List<String> unsearched) {}

    private final EventLog log;
    private final Writer writer;
    private final WorkerOutput output;
    private final ChangeRedaction changes;
    private final Scrubber scrubber;
    private final Scheduler scheduler;

    public RedactionOperations(
            EventLog log,
            Writer writer,
            WorkerOutput output,
            ChangeRedaction changes,
            Scrubber scrubber,
            Scheduler scheduler) {
        this.scheduler = scheduler;
        this.changes = changes;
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
                        "`{position, copies, sameTextAt}`. For the owner only: erases an event's free text and blobs, and the `copies` that Workboard has made of that text, on disk too.");
        all.admin(needing(TEXT, REASON), RedactionOperations::redactText)
                .answering(TextRedacted.class)
                .method(
                        "events.redactText",
                        "`{positions, retainedAt, sessionRecords, runs, changes, commits, unsearched}`. For the owner only: erases a secret from all events, blobs, stored changes, sessions and workers' output, on disk too. It stays at `retainedAt`, in an id, key or name, and in the `commits` of a branch.");
    }

    private CompletableFuture<?> redact(Invocation call) {
        requireOwner(call);
        long position = call.require(POSITION);
        String reason = call.require(REASON);
        return inBackground(() -> eraseCopies(position, reason, call.caller().actor()))
                .thenCompose(copies -> {
                    Optional<ChangeRedaction.Stored> change =
                            log.read(tables -> tables.at(position)).flatMap(changes::storedAt);
                    return call.send(new Redact(position, reason))
                            .thenCompose(erased -> inBackground(() -> {
                                change.ifPresent(changes::forget);
                                return new Redacted(position, copies, positionsHolding(erased));
                            }));
                })
                .thenCompose(this::afterScrubbing);
    }

    /** The copies go first, since a repeat could no longer find them once the text itself is gone. */
    private List<Long> eraseCopies(long position, String reason, Actor actor) {
        Map<Long, UnaryOperator<String>> copies = log.read(tables -> tables.rowAt(position)
                .map(row -> CopySearch.of(tables, row, Erasure.of(row).texts()))
                .orElse(Map.of()));
        copies.forEach((at, edit) -> writer.send(new RedactText(at, row -> Erasure.of(row, edit), reason), actor)
                .join());
        return List.copyOf(copies.keySet());
    }

    private List<Long> positionsHolding(Set<String> texts) {
        return texts.stream()
                .filter(text -> text.length() >= SHORTEST_SEARCHED_TEXT)
                .flatMap(text -> log.read(tables -> tables.positionsHolding(text, 20)).stream())
                .distinct()
                .sorted()
                .toList();
    }

    private <T> CompletableFuture<T> inBackground(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, scheduler);
    }

    private CompletableFuture<?> redactText(Invocation call) {
        requireOwner(call);
        LeakedText secret = call.require(TEXT);
        String reason = call.require(REASON);
        if (reason.contains(secret.text())) {
            throw Refusal.invalid("reason", "The reason stays in the log, so it must not hold the secret.");
        }
        Actor actor = call.caller().actor();
        return inBackground(() -> eraseEverywhere(secret, reason, actor)).thenCompose(this::afterScrubbing);
    }

    /** Each event is redacted by a command of its own, so other writes go on in between, and a repeat finishes what was cut short. */
    private TextRedacted eraseEverywhere(LeakedText secret, String reason, Actor actor) {
        ChangeRedaction.Found inGit = changes.search(secret);
        LeakSearch found =
                log.readSql(sql -> LeakSearch.of(sql, secret, inGit.changes().keySet()));
        List<Long> redacted = new ArrayList<>();
        for (long position : found.erasable()) {
            if (writer.send(new RedactText(position, row -> Erasure.of(row, secret, found.blobs()), reason), actor)
                    .join()) {
                redacted.add(position);
            }
        }
        inGit.changes().values().forEach(changes::forget);
        int sessionRecords = writer.send(new EraseFromSideTables(secret), actor).join();
        return new TextRedacted(
                redacted,
                found.retained(),
                sessionRecords,
                output.mask(secret).join(),
                inGit.changes().size(),
                inGit.commits(),
                List.copyOf(inGit.unsearched()));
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
