package dev.workboard.maintenance.importing;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** The columns of a sheet of cards, in the order in which an export has them, and the other headers that mean them. */
public enum SheetColumn {
    ID("id", "cardid", "key"),
    TITLE("title", "name", "summary", "cardtitle"),
    STATUS("status", "state", "column"),
    PRIORITY("priority"),
    BOARD("boardId", "board"),
    AGENT("agentId", "agent", "assignee", "assignedto"),
    LABELS("labels", "label", "tags"),
    NOTES("notes", "note", "description"),
    PARENTS("parents", "parent", "dependson"),
    POSITION("position"),
    TENANT("tenant"),
    TASK_ID("taskId"),
    SOURCE_URL("sourceUrl", "url", "link"),
    SCHEDULED_AT("scheduledAt", "scheduled"),
    CREATED_AT("createdAt", "created"),
    UPDATED_AT("updatedAt", "updated"),
    STARTED_AT("startedAt", "started"),
    COMPLETED_AT("completedAt", "completed"),
    ARCHIVED_AT("archivedAt"),
    PART_OF("partOf");

    /**
     * Matches text that a spreadsheet could take for a formula, even after blanks or the apostrophe that
     * {@link #escape} adds.
     */
    private static final Pattern FORMULA = Pattern.compile("(?sU)(?:[\\t\\r\\n]|['\\s\\p{Cc}]*[=+\\-@＝＋－＠]).*");

    private static final Pattern SPACING = Pattern.compile("(?U)[\\s_\\-\uFEFF]");

    /** The protocol's name for this field of a card, which is also the column's header in an export. */
    public final String field;

    @SuppressWarnings("ImmutableEnumChecker") // an unmodifiable list
    private final List<String> otherHeaders;

    SheetColumn(String field, String... otherHeaders) {
        this.field = field;
        this.otherHeaders = List.of(otherHeaders);
    }

    /** Finds the column that a header stands for, ignoring case, spaces, dashes and underscores. */
    static Optional<SheetColumn> headed(String header) {
        return Arrays.stream(values())
                .filter(column -> column.isExactly(header) || column.otherHeaders.contains(plain(header)))
                .findFirst();
    }

    boolean isExactly(String header) {
        return field.equalsIgnoreCase(plain(header));
    }

    static String plain(String word) {
        return SPACING.matcher(word).replaceAll("").toLowerCase(Locale.ROOT);
    }

    boolean isTime() {
        return field.endsWith("At");
    }

    /** Puts an apostrophe before a cell that a spreadsheet would otherwise run as a formula. */
    public static String escape(String cell) {
        return FORMULA.matcher(cell).matches() ? "'" + cell : cell;
    }

    static String unescape(String cell) {
        return cell.startsWith("'") && FORMULA.matcher(cell.substring(1)).matches() ? cell.substring(1) : cell;
    }
}
