package dev.workboard.node.wire;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.workboard.command.card.Conflict;
import dev.workboard.domain.OutcomeUnknown;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Text;
import dev.workboard.domain.Unavailable;
import dev.workboard.domain.access.Scope;
import dev.workboard.log.UnreadableEvent;
import dev.workboard.sql.StorageException;
import java.util.LinkedHashMap;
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
 * @param status the HTTP status that goes with it
 * @param details holds the {@code reason}, and whatever else a program can act on
 */
public record Failure(
        @JsonIgnore int status,
        String code,
        String message,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, Object> details,
        @Nullable Boolean retryable) {
    private static final Logger LOG = LoggerFactory.getLogger(Failure.class);
    private static final String REASON = "reason";
    private static final String PARAMETER = "parameter";

    /** An exception that carries a failure up to the transport, where {@link Failure#of} unwraps it. */
    public static final class Rejection extends RuntimeException {
        private final Failure failure;

        private Rejection(Failure failure) {
            super(failure.message, null, false, false);
            this.failure = failure;
        }
    }

    /**
     * Turns an exception into the failure that the client is sent. An unforeseen one is logged with its trace, and the
     * client is told only that the server failed.
     */
    public static Failure of(Throwable thrown) {
        Throwable cause = (thrown instanceof CompletionException || thrown instanceof ExecutionException)
                        && thrown.getCause() != null
                ? thrown.getCause()
                : thrown;
        if (cause instanceof Rejection rejection) {
            return rejection.failure;
        }
        if (cause instanceof CancellationException) {
            return invalidRequest(RequestFault.CANCELLED, "The call was given up.");
        }
        if (cause instanceof Conflict conflict) {
            return refused(409, "workboard_conflict", conflict)
                    .with("type", "workboard_card_conflict")
                    .with("card", conflict.card());
        }
        if (cause instanceof Refusal refusal) {
            return refused(400, "workboard_error", refusal);
        }
        if (cause instanceof OutcomeUnknown) {
            return new Failure(
                    503,
                    "UNAVAILABLE",
                    String.valueOf(cause.getMessage()),
                    Map.of(REASON, Text.word(RequestFault.OUTCOME_UNKNOWN)),
                    false);
        }
        if (cause instanceof RejectedExecutionException) {
            return unavailable("The server is shutting down.");
        }
        if (cause instanceof Unavailable || cause instanceof StorageException) {
            return unavailable(String.valueOf(cause.getMessage()));
        }
        LOG.error("A call failed unexpectedly", cause);
        return because(
                RequestFault.INTERNAL,
                500,
                "INTERNAL",
                cause instanceof UnreadableEvent
                        ? String.valueOf(cause.getMessage())
                        : "The server failed on this call; its log says why.");
    }

    public static Failure invalidRequest(RequestFault fault, String message) {
        return invalidRequest(400, fault, message);
    }

    public static Failure invalidRequest(int status, RequestFault fault, String message) {
        return because(fault, status, "INVALID_REQUEST", message);
    }

    /**
     * Returns a rule's refusal under the code {@code INVALID_REQUEST}, which the Gateway protocol's own methods use.
     */
    public static Failure invalidRequest(int status, Refusal refusal) {
        return refused(status, "INVALID_REQUEST", refusal);
    }

    public static Failure tooLarge(int limit) {
        return invalidRequest(
                413, RequestFault.REQUEST_TOO_LARGE, "The request is larger than the limit of " + limit + " bytes.");
    }

    public static Failure protocolMismatch(int protocol) {
        return invalidRequest(
                        RequestFault.PROTOCOL_MISMATCH,
                        "protocol mismatch: minProtocol and maxProtocol must include " + protocol)
                .with("code", "PROTOCOL_MISMATCH")
                .with("expectedProtocol", protocol);
    }

    public static Failure unauthorized(boolean tokenGiven) {
        return tokenGiven
                ? invalidRequest(401, RequestFault.TOKEN_INVALID, "unauthorized: the token is not valid")
                        .with("code", "AUTH_TOKEN_MISMATCH")
                : invalidRequest(401, RequestFault.TOKEN_MISSING, "unauthorized: no token was given")
                        .with("code", "AUTH_TOKEN_MISSING");
    }

    public static Failure forbidden(RequestFault fault, String message) {
        return because(fault, 403, "FORBIDDEN", message);
    }

    public static Failure throttled() {
        return invalidRequest(
                        429,
                        RequestFault.TOO_MANY_SIGN_INS,
                        "unauthorized: too many failed sign-ins from this address. Try again in a minute.")
                .with("code", "AUTH_RATE_LIMITED")
                .worthRetrying();
    }

    public static Failure missingScope(Scope scope) {
        return forbidden(RequestFault.MISSING_SCOPE, "This call needs the scope " + scope.wireName() + ".")
                .with("code", "MISSING_SCOPE")
                .with("missingScope", scope.wireName())
                .with("requiredScopes", List.of(scope.wireName()));
    }

    public static Failure unavailable(String message) {
        return because(RequestFault.UNAVAILABLE, 503, "UNAVAILABLE", message).worthRetrying();
    }

    private static Failure because(Enum<?> reason, int status, String code, String message) {
        return new Failure(status, code, message, Map.of(REASON, Text.word(reason)), null);
    }

    private static Failure refused(int status, String code, Refusal refusal) {
        Failure failure = because(refusal.reason(), status, code, refusal.getMessage());
        String parameter = refusal.parameter();
        return parameter == null ? failure : failure.with(PARAMETER, parameter);
    }

    private Failure with(String name, Object detail) {
        Map<String, Object> more = new LinkedHashMap<>(details);
        more.put(name, detail);
        return new Failure(status, code, message, more, retryable);
    }

    private Failure worthRetrying() {
        return new Failure(status, code, message, details, true);
    }

    /** Returns only the reason and the parameter from the details, which is all that a tool's refusal carries. */
    public Map<String, Object> reasonDetails() {
        Map<String, Object> kept = new LinkedHashMap<>(details);
        kept.keySet().retainAll(List.of(REASON, PARAMETER));
        return kept;
    }

    /**
     * Returns this failure without the reason and the parameter, which leaves the details that OpenClaw itself would
     * give.
     */
    public Failure withoutReason() {
        Map<String, Object> rest = new LinkedHashMap<>(details);
        rest.keySet().removeAll(List.of(REASON, PARAMETER));
        return new Failure(status, code, message, rest, retryable);
    }

    public Rejection rejection() {
        return new Rejection(this);
    }
}
