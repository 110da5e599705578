package dev.workboard.protocol.catalog;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.workboard.command.Command;
import dev.workboard.command.Writer;
import dev.workboard.command.request.ForgetRequest;
import dev.workboard.command.request.KeepAnswer;
import dev.workboard.command.request.RunOnce;
import dev.workboard.domain.Actor;
import dev.workboard.domain.Footprint;
import dev.workboard.domain.Json;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Sha256;
import dev.workboard.query.PreparedJson;
import dev.workboard.table.RequestTable;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;

/**
 * One call that came with a {@code requestId}. Its first command records it in the same transaction, with the answer if
 * that follows from the command's result. The database holds only hashes of the id, and the answer is encrypted with
 * another of them.
 */
final class IdempotentRequest {
    private static final int LARGEST_ANSWER = 4 << 20;

    final String id;
    private final String fingerprint;
    private final AnswerCipher cipher;
    private final Writer writer;
    private final Actor actor;
    private final Function<Object, byte[]> json;
    private volatile boolean recorded;
    private volatile boolean repeated;
    private volatile @Nullable Object keptAnswer;

    IdempotentRequest(
            String requestId,
            String operation,
            JsonNode arguments,
            Writer writer,
            Actor actor,
            Function<Object, byte[]> json) {
        this.writer = writer;
        this.actor = actor;
        this.json = json;
        List<Object> name = List.of(actor.type(), actor.id(), requireNonNullElse(actor.key(), ""), requestId);
        id = Sha256.hex(canonical("id", name));
        fingerprint = Sha256.hex(canonical(operation, name, arguments));
        cipher = new AnswerCipher(Sha256.of(canonical("key", name)));
    }

    private static byte[] canonical(Object... parts) {
        return Json.MAPPER
                .writer()
                .with(JsonNodeFeature.WRITE_PROPERTIES_SORTED)
                .writeValueAsBytes(parts);
    }

    /** The first answer, for a call that has been carried out before. */
    PreparedJson replay(RequestTable.Request earlier) {
        if (!earlier.fingerprint().equals(fingerprint)) {
            throw new Refusal(
                    Refusal.Reason.REQUEST_ID_REUSED,
                    "requestId",
                    "This requestId was used for a call with other parameters. Give each new call a new one.");
        }
        byte[] sealed = earlier.answer();
        if (sealed == null) {
            throw new RunOnce.Repeated();
        }
        return new PreparedJson(ByteBuffer.wrap(cipher.open(sealed)));
    }

    /** Sends a command whose result is not yet the answer. */
    <R> CompletableFuture<R> send(Command<R> command) {
        return send(command, result -> Optional.of(row(null)), result -> true);
    }

    /** Sends a command, and keeps the answer that its result gives. Without an answer the command counts as not run. */
    <R> CompletableFuture<R> send(Command<R> command, Function<R, Optional<?>> answer) {
        return send(command, result -> answer.apply(result).map(this::row), result -> {
            keptAnswer = answer.apply(result).orElse(null);
            return keptAnswer != null;
        });
    }

    private <R> CompletableFuture<R> send(
            Command<R> command,
            Function<R, Optional<RequestTable.Request>> toRecord,
            Function<R, Boolean> wasRecorded) {
        if (recorded) {
            return writer.send(command, actor);
        }
        return writer.send(new RunOnce<>(id, command, toRecord), actor).whenComplete((result, failure) -> {
            recorded = failure == null && wasRecorded.apply(result);
            repeated = failure instanceof RunOnce.Repeated;
        });
    }

    /** Records the request before work that is more than commands, and forgets it if that work is refused. */
    <T> CompletableFuture<T> before(Supplier<CompletableFuture<T>> work) {
        return send(call -> true)
                .thenCompose(begun -> completedFuture(work)
                        .thenCompose(Supplier::get)
                        .exceptionallyCompose(failure -> failure.getCause() instanceof Refusal
                                ? writer.send(new ForgetRequest(id), actor)
                                        .thenCompose(gone -> CompletableFuture.failedFuture(failure))
                                : CompletableFuture.failedFuture(failure)));
    }

    /** Whether a command has recorded this request. */
    boolean isRecorded() {
        return recorded;
    }

    /** Whether a command found that another node had carried the request out first. */
    boolean turnedOutRepeated() {
        return repeated;
    }

    /** Keeps the final answer, unless that has been done. The caller gets it even if it cannot be kept. */
    CompletableFuture<Object> keep(Object answer) {
        return answer.equals(keptAnswer)
                ? completedFuture(answer)
                : writer.send(new KeepAnswer(row(answer)), actor).handle((kept, failure) -> answer);
    }

    private RequestTable.Request row(@Nullable Object answer) {
        byte[] bytes = answer == null || Footprint.of(answer) > 4L * LARGEST_ANSWER ? null : json.apply(answer);
        return new RequestTable.Request(
                id, fingerprint, bytes == null || bytes.length > LARGEST_ANSWER ? null : cipher.seal(bytes));
    }
}
