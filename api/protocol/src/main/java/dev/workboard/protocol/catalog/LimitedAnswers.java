package dev.workboard.protocol.catalog;

import dev.workboard.domain.Json;
import dev.workboard.node.wire.Failure;
import dev.workboard.node.wire.Wire;
import dev.workboard.query.PreparedJson;
import dev.workboard.query.access.HideOtherBoards;
import dev.workboard.query.bus.Queries;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** Passes all that a limited key is told, refusals too, through {@link HideOtherBoards}. */
record LimitedAnswers(Queries queries, JsonNode arguments, Function<Object, byte[]> json) {
    private record Told(String message, Map<String, Object> details) {}

    @SuppressWarnings("FutureReturnValueIgnored") // the inner future is composed at once
    CompletableFuture<?> of(Supplier<CompletableFuture<?>> handler) {
        CompletableFuture<?> call;
        try {
            call = handler.get();
        } catch (RuntimeException e) {
            call = CompletableFuture.failedFuture(e);
        }
        return Cancellation.passedOn(
                call.handle((answer, thrown) -> thrown == null ? filtered(answer) : filtered(Failure.of(thrown)))
                        .thenCompose(told -> told),
                call);
    }

    private CompletableFuture<PreparedJson> filtered(Object answer) {
        return queries.ask(new HideOtherBoards(
                answer instanceof PreparedJson prepared ? prepared.content() : ByteBuffer.wrap(json.apply(answer)),
                ""));
    }

    private CompletableFuture<PreparedJson> filtered(Failure failure) {
        return queries.ask(new HideOtherBoards(
                        ByteBuffer.wrap(Wire.write(new Told(failure.message(), failure.details()))),
                        arguments.toString()))
                .thenApply(filtered -> {
                    Told told = Json.MAPPER.readValue(filtered.bytes(), Told.class);
                    throw new Failure(failure.status(), failure.code(), told.message, told.details, failure.retryable())
                            .rejection();
                });
    }
}
