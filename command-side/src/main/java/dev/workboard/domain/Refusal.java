package dev.workboard.domain;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A call that the rules do not allow. It changes nothing, and its message tells the caller what to do instead. */
public class Refusal extends RuntimeException {
    /**
     * The rule that refused. Clients read these names, in lower case, as {@code details.reason}, so none may be renamed.
     * {@code docs/reference/protocol.md} says what each means.
     */
    public enum Reason {
        // A parameter is wrong, whatever the state.
        MISSING_PARAMETER,
        UNKNOWN_PARAMETER,
        INVALID_PARAMETER,
        PARAMETER_TOO_LONG,
        CONFLICTING_PARAMETERS,
        NOTHING_TO_CHANGE,

        // A requestId has been used before.
        REQUEST_ID_REUSED,
        ANSWER_NOT_KEPT,

        // The call names something that is not there.
        CARD_NOT_FOUND,
        AMBIGUOUS_ID,
        PROOF_NOT_FOUND,
        ATTACHMENT_NOT_FOUND,
        SUBSCRIPTION_NOT_FOUND,
        SESSION_NOT_FOUND,
        COLUMN_NOT_FOUND,
        TAB_NOT_FOUND,
        WIDGET_NOT_FOUND,
        KEY_NOT_FOUND,
        WEBHOOK_NOT_FOUND,
        POSITION_NOT_FOUND,
        CONTENT_GONE,

        // A card cannot move or start. Dispatch reports these in the order in which they stand here.
        ARCHIVED,
        PARENT_NOT_DONE,
        HAS_PARTS,
        SCHEDULED,
        STATUS,
        CLAIMED,
        NOT_CLAIMED,
        WRONG_TOKEN,
        RETRY_BUDGET,
        BUDGET,
        COOLING_DOWN,
        AGENT_PAUSED,
        WORKER_EXITING,
        CHECKING,
        IN_REVIEW,
        LANDING,
        REPOSITORY,
        OWNER_BUSY,
        BOARD_LIMIT,
        WORKSPACE,
        NO_RUNTIME,
        SKILLS,
        START_LIMIT,
        START_FAILED,

        // The other rules of cards.
        CONFLICT,
        RESERVED_TOKEN,
        NOTHING_TO_STOP,
        UNREAD_MESSAGE,
        NO_PLAN,
        PLAN_REPLACED,
        PLAN_STARTED,
        NO_QUESTION,
        GATED,
        NOT_IN_REVIEW,
        CHANGE_REPLACED,
        NO_CHANGE,
        NO_RECEIPT,
        INVALID_SETTINGS,
        SELF_DEPENDENCY,
        CYCLE,
        CHILD_UNDER_WAY,
        CHILD_PAST_WAITING,
        TOO_MANY_LINKS,

        NOT_A_CHILD,
        CHILD_COUNT,
        DUPLICATE_CHILD_KEY,
        DEPENDENCY_LINK,
        LINK_WITHOUT_TARGET,
        ARTIFACT_WITHOUT_LOCATION,
        ATTACHMENT_SIZE,
        PROOF_MISMATCH,
        PROOF_WITHOUT_OUTCOME,
        PROOF_SETTLED,
        FUTURE_NOTIFICATION,
        WORKSPACE_WITHOUT_KIND,
        WORKSPACE_PATH_NOT_ABSOLUTE,
        SUBSCRIPTION_WITHOUT_TARGET,

        // Boards and sessions.
        DEFAULT_BOARD,
        BOARD_NOT_EMPTY,
        BOARD_CHANGED,
        BOARD_KIND_PERMANENT,
        NOT_A_CARDS_BOARD,
        NOT_A_SESSIONS_BOARD,
        NOT_PERMITTED,
        COLUMN_COUNT,
        DUPLICATE_COLUMN,
        FALLBACK_COUNT,
        SESSION_NOT_SHOWN,
        SESSION_PRIVATE,
        INBOX_FULL,

        // Dashboards.
        TAB_EXISTS,
        TOO_MANY_TABS,
        LAST_TAB_NOT_EMPTY,
        TAB_ORDER_INCOMPLETE,
        ANCHOR_NOT_FOUND,
        TOO_MANY_WIDGETS,
        WIDGET_KIND_PERMANENT,
        WIDGET_CHANGED,
        WIDGET_EXISTS,
        CAPABILITIES_NOT_ALLOWED,
        GRANT_NOT_PENDING,
        NOT_REJECTED,
        NOT_GRANTED,
        UNKNOWN_CAPABILITY,
        INVALID_TICKET,
        MCP_SERVER_NOT_FOUND,
        MCP_SERVER_REFUSED,
        INVALID_MCP_APP,

        // Keys, the log, files and the link to a Gateway.
        KEY_EXISTS,
        LIMITED_KEY,
        RUN_NOT_FOUND,
        CHANGE_REFUSED,
        NOTHING_TO_REDACT,
        REDACTED_LATER,
        ANSWER_TOO_LARGE,
        CALL_TOO_LARGE,
        CARD_TOO_LARGE,
        INVALID_FILE,
        DRY_RUN,
        NOT_LINKED,
        LINK_IN_SETTINGS,
        GATEWAY_REFUSED
    }

    private final Reason reason;
    private final @Nullable String parameter;

    public Refusal(Reason reason, String message) {
        this(reason, null, message);
    }

    public Refusal(Reason reason, @Nullable String parameter, String message) {
        super(message, null, false, false);
        this.reason = reason;
        this.parameter = parameter;
    }

    /** Refuses a value of the wrong type or form. The code that reads the parameter adds its name, with {@link #about}. */
    public static Refusal invalid(String message) {
        return new Refusal(Reason.INVALID_PARAMETER, message);
    }

    public static Refusal invalid(String parameter, String message) {
        return new Refusal(Reason.INVALID_PARAMETER, parameter, message);
    }

    public static Refusal notFound(Reason reason, String kind, Object id) {
        return new Refusal(
                reason,
                "There is no " + kind + " with the id " + Text.cut(id.toString(), 120) + ". Look its id up in a list.");
    }

    /** Blames the named parameter, unless this refusal already blames one. */
    public Refusal about(String name) {
        return parameter == null ? new Refusal(reason, name, getMessage()) : this;
    }

    public Reason reason() {
        return reason;
    }

    /** The path of the parameter at fault, such as {@code children[2].title}, if a single one is. */
    public @Nullable String parameter() {
        return parameter;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
