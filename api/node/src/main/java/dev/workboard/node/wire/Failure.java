package dev.workboard.node.wire;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.workboard.command.card.Conflict;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Unavailable;
import dev.workboard.domain.access.Scope;
import dev.workboard.domain.card.Card;
import dev.workboard.log.UnreadableEvent;
import dev.workboard.sql.StorageException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Why a call got no answer, in the protocol's error shape.
 *
 * @param status what HTTP says to it
 */
public record Failure(
        @JsonIgnore int status,
        String code,
        String message,
        @Nullable Object details,
        @Nullable Boolean retryable) {
    private static final Logger LOG = LoggerFactory.getLogger(Failure.class);

    private record ConflictDetails(String type, Card card) {}

    private record MissingScope(String code, String missingScope, List<String> requiredScopes) {}

    /** Carries a failure out of code that has no answer to give. */
    public static final class Rejection extends RuntimeException {
        private final Failure failure;

        private Rejection(Failure failure) {
            super(failure.message, null, false, false);
            this.failure = failure;
        }
    }

    /** Anything unforeseen is logged with its trace, and the client hears only that. */
    public static Failure of(Throwable thrown) {
        Throwable cause = (thrown instanceof CompletionException || thrown instanceof ExecutionException)
                        && thrown.getCause() != null
                ? thrown.getCause()
                : thrown;
        if (cause instanceof Rejection rejection) {
            return rejection.failure;
        }
        if (cause instanceof CancellationException) {
            return invalidRequest("The call was given up.");
        }
        if (cause instanceof Conflict conflict) {
            return new Failure(
                    409,
                    "workboard_conflict",
                    conflict.getMessage(),
                    new ConflictDetails("workboard_card_conflict", conflict.card()),
                    null);
        }
        if (cause instanceof Refusal refusal) {
            return new Failure(400, "workboard_error", refusal.getMessage(), null, null);
        }
        if (cause instanceof Unavailable
                || cause instanceof StorageException
                || cause instanceof RejectedExecutionException) {
            return new Failure(
                    503,
                    "UNAVAILABLE",
                    cause instanceof RejectedExecutionException
                            ? "The server is shutting down."
                            : String.valueOf(cause.getMessage()),
                    null,
                    true);
        }
        LOG.error("A call failed unexpectedly", cause);
        return new Failure(
                500,
                "INTERNAL",
                cause instanceof UnreadableEvent
                        ? String.valueOf(cause.getMessage())
                        : "The server failed on this call; its log says why.",
                null,
                null);
    }

    public static Failure invalidRequest(String message) {
        return invalidRequest(400, message);
    }

    public static Failure invalidRequest(int status, String message) {
        return new Failure(status, "INVALID_REQUEST", message, null, null);
    }

    public static Failure tooLarge(int limit) {
        return invalidRequest(413, "The request is larger than the limit of " + limit + " bytes.");
    }

    public static Failure unauthorized(boolean tokenGiven) {
        return new Failure(
                401,
                "INVALID_REQUEST",
                tokenGiven ? "unauthorized: the token is not valid" : "unauthorized: no token was given",
                Map.of("code", tokenGiven ? "AUTH_TOKEN_MISMATCH" : "AUTH_TOKEN_MISSING"),
                null);
    }

    public static Failure forbidden(String message) {
        return new Failure(403, "FORBIDDEN", message, null, null);
    }

    public static Failure throttled() {
        return new Failure(
                429,
                "INVALID_REQUEST",
                "unauthorized: too many failed sign-ins from this address. Try again in a minute.",
                Map.of("code", "AUTH_RATE_LIMITED"),
                true);
    }

    public static Failure missingScope(Scope scope) {
        return new Failure(
                403,
                "FORBIDDEN",
                "This call needs the scope " + scope.wireName() + ".",
                new MissingScope("MISSING_SCOPE", scope.wireName(), List.of(scope.wireName())),
                null);
    }

    public Rejection rejection() {
        return new Rejection(this);
    }
}
