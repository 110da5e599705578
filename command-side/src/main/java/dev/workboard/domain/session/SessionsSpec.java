package dev.workboard.domain.session;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.workboard.domain.FreeText;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Retained;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which sessions a Sessions board shows, and in which columns. A part that the client left out is stored and returned
 * as absent.
 *
 * @param agentSessionKey the conversation of the board's own agent, which is never shown
 */
public record SessionsSpec(
        List<Column> columns,
        @Nullable SessionFilter scope,
        @Retained @Nullable String agentSessionKey) {
    public static final SessionsSpec DEFAULT = new SessionsSpec(
            List.of(
                    column(
                            "needs-input",
                            "Needs input",
                            "The agent is waiting for a person.",
                            Color.YELLOW,
                            health("waiting-on-user")),
                    column(
                            "stuck",
                            "Stuck",
                            "The run has failed, or is getting nowhere.",
                            Color.RED,
                            health("stuck", "failed"),
                            run(ColumnRule.Activity.FAILED)),
                    column("working", "Working", "A run is under way.", Color.BLUE, run(ColumnRule.Activity.ACTIVE)),
                    column(
                            "in-review",
                            "In review",
                            "A pull request is open.",
                            Color.ORANGE,
                            pulls(ColumnRule.Pulls.OPEN, ColumnRule.Pulls.DRAFT)),
                    column(
                            "merged",
                            "Merged",
                            "A pull request has been merged.",
                            Color.PURPLE,
                            pulls(ColumnRule.Pulls.MERGED)),
                    new Column(
                            "done",
                            "Done",
                            "Finished, or with nothing else to say.",
                            Color.GREEN,
                            List.of(health("done")),
                            true)),
            null,
            null);

    private static final double DEFAULT_HOURS = 72;

    public enum Color {
        RED,
        BLUE,
        GREEN,
        YELLOW,
        PURPLE,
        ORANGE,
        PINK,
        CYAN
    }

    /** A column. Any one of its rules may match; in JSON, a sole rule stands without a list. */
    public record Column(
            @Retained String id,
            @FreeText String label,
            @FreeText String description,
            @Nullable Color color,

            @JsonFormat(
                    with = {
                        JsonFormat.Feature.ACCEPT_SINGLE_VALUE_AS_ARRAY,
                        JsonFormat.Feature.WRITE_SINGLE_ELEM_ARRAYS_UNWRAPPED
                    })
            @Nullable
            List<ColumnRule> match,

            @Nullable Boolean fallback) {
        boolean takesTheRest() {
            return Boolean.TRUE.equals(fallback);
        }
    }

    /** Which sessions a board shows. */
    public record SessionFilter(
            @Retained @Nullable List<String> agentIds,
            @Nullable Boolean includeArchived,
            @Nullable Boolean includeAutomation,
            @Nullable Boolean includeHome,
            @Nullable Double maxAgeHours) {
        private static final SessionFilter USUAL = new SessionFilter(null, null, null, null, null);
    }

    /** Where a session stands, and why. */
    public record Placement(String columnId, String source, String reason) {}

    public SessionsSpec {
        if (columns.size() < 2 || columns.size() > 12) {
            throw new Refusal(
                    Refusal.Reason.COLUMN_COUNT, "A Sessions board has 2 to 12 columns, not " + columns.size() + ".");
        }
        if (columns.stream().map(Column::id).distinct().count() < columns.size()) {
            throw new Refusal(Refusal.Reason.DUPLICATE_COLUMN, "Each column needs an id of its own.");
        }
        if (columns.stream().filter(Column::takesTheRest).count() != 1) {
            throw new Refusal(Refusal.Reason.FALLBACK_COUNT, "Exactly one column must have fallback: true.");
        }
    }

    public boolean hasColumn(@Nullable String id) {
        return columns.stream().anyMatch(column -> column.id.equals(id));
    }

    /** The last time at which the board shows the session as it is; -1 if it never does. */
    public long shownUntil(Session session) {
        SessionFilter filter = requireNonNullElse(scope, SessionFilter.USUAL);
        boolean kindShown = switch (session.kind()) {
            case CONVERSATION, SUBAGENT -> true;
            case AUTOMATION, SYSTEM -> Boolean.TRUE.equals(filter.includeAutomation);
            case HOME -> Boolean.TRUE.equals(filter.includeHome);
            case DOCK, DRAFT, INCOGNITO -> false;
        };
        boolean shown = kindShown
                && (!session.archived() || Boolean.TRUE.equals(filter.includeArchived))
                && (filter.agentIds == null
                        || filter.agentIds.isEmpty()
                        || filter.agentIds.stream().anyMatch(session.agentId()::equalsIgnoreCase))
                && (agentSessionKey == null
                        || !SessionKey.canonical(agentSessionKey).equals(session.key()));
        return shown
                ? (long) (session.lastActivityAt()
                        + requireNonNullElse(filter.maxAgeHours, DEFAULT_HOURS)
                                * Duration.ofHours(1).toMillis())
                : -1;
    }

    /**
     * Chooses the session's column: the one it is pinned to if that exists, else the first with a matching rule, else
     * the fallback.
     */
    public Placement place(Session session, @Nullable String pin) {
        if (pin != null && hasColumn(pin)) {
            return new Placement(pin, "operator", "pinned");
        }
        return columns.stream()
                .filter(column -> column.match != null && column.match.stream().anyMatch(rule -> rule.matches(session)))
                .findFirst()
                .map(column -> new Placement(column.id, "state", "rule"))
                .orElseGet(() -> new Placement(
                        columns.stream()
                                .filter(Column::takesTheRest)
                                .findFirst()
                                .orElseThrow()
                                .id,
                        "state",
                        session.pullRequests() == null ? "facts-unavailable" : "fallback"));
    }

    private static Column column(String id, String label, String description, Color color, ColumnRule... rules) {
        return new Column(id, label, description, color, List.of(rules), null);
    }

    private static ColumnRule health(String... healths) {
        return new ColumnRule(List.of(healths), null, null, null);
    }

    private static ColumnRule run(ColumnRule.Activity activity) {
        return new ColumnRule(null, List.of(activity), null, null);
    }

    private static ColumnRule pulls(ColumnRule.Pulls... states) {
        return new ColumnRule(null, null, List.of(states), null);
    }
}
