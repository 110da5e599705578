package dev.workboard.node.wire;

/**
 * Why a request failed without any rule having refused it. Clients read these names, in lower case, as
 * {@code details.reason}, so none may be renamed. {@code docs/reference/protocol.md} says what each means.
 */
public enum RequestFault {
    MALFORMED_REQUEST,
    REQUEST_TOO_LARGE,
    UNKNOWN_OPERATION,
    UNKNOWN_ROUTE,
    WRONG_HTTP_METHOD,
    HANDSHAKE_REQUIRED,
    PROTOCOL_MISMATCH,
    UNSUPPORTED_ROLE,
    TOKEN_MISSING,
    TOKEN_INVALID,
    TOO_MANY_SIGN_INS,
    SIGN_IN_FAILED,
    SESSION_ENDED,
    MISSING_SCOPE,
    WRONG_KIND_OF_KEY,
    OTHER_AGENT,
    OWNER_ONLY,
    FOREIGN_ORIGIN,
    NOT_THROUGH_GATEWAY,
    CANCELLED,
    UNAVAILABLE,
    OUTCOME_UNKNOWN,
    INTERNAL
}
