package dev.workboard.projection;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Text;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Diagnosis;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Priority;
import dev.workboard.log.Write;
import dev.workboard.sql.Sql;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows by which cards are filtered, ordered and counted. */
final class CardIndexView implements View<Card> {
    /** The columns that a heartbeat or a comment leaves alone. */
    private record IndexedColumns(
            long number,
            Count count,
            long position,
            @Nullable String tenant,
            @Nullable String session,
            @Nullable String run,
            @Nullable CardId whole,
            Priority priority) {
        static IndexedColumns of(Card card) {
            return new IndexedColumns(
                    card.number(),
                    Count.of(card),
                    card.position(),
                    card.get(Field.TENANT),
                    card.session(),
                    card.run(),
                    card.get(Field.PART_OF),
                    card.priority());
        }
    }

    private record Count(
            String board,
            int status,
            int archived,
            @Nullable String agent) {
        static Count of(Card card) {
            return new Count(
                    card.board().value(), card.status().code(), card.archived() ? 1 : 0, card.get(Field.AGENT_ID));
        }
    }

    private static final String INSERT = "INSERT INTO cards VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)";

    private static final String UPDATE = """
            UPDATE cards SET number = ?2, version = ?3, board = ?4, status = ?5, position = ?6, archived = ?7, agent = ?8, tenant = ?9,
                session = ?10, run = ?11, part_of = ?12, priority = ?13, updated_at = ?14, finding_after = ?15
            WHERE id = ?1""";

    private final Sql sql;
    private final Map<Count, Integer> counts = new HashMap<>();

    CardIndexView(Sql sql) {
        this.sql = sql;
    }

    @Override
    public void written(Write write, @Nullable Card before, @Nullable Card after) {
        if (before != null && (after == null || !after.board().equals(before.board()))) {
            sql.update(
                    "INSERT INTO departures VALUES (?, ?, ?)",
                    write.position(),
                    before.id().value(),
                    before.board().value());
        }
    }

    @Override
    public void flush(String id, @Nullable Card stored, @Nullable Card latest, long version) {
        List<String> labels = latest == null ? List.of() : latest.labels();
        if (!labels.equals(stored == null ? List.of() : stored.labels())) {
            sql.update("DELETE FROM card_labels WHERE card = ?", id);
            labels.forEach(label -> sql.update("INSERT OR IGNORE INTO card_labels VALUES (?, ?)", label, id));
        }
        if (stored != null && latest != null && IndexedColumns.of(stored).equals(IndexedColumns.of(latest))) {
            sql.update(
                    "UPDATE cards SET version = ?, updated_at = ?, finding_after = ? WHERE id = ?",
                    version,
                    latest.updatedAt(),
                    findingAfter(latest),
                    id);
            return;
        }
        if (stored != null) {
            counts.merge(Count.of(stored), -1, Integer::sum);
        }
        if (latest == null) {
            sql.update("DELETE FROM cards WHERE id = ?", id);
        } else {
            IndexedColumns columns = IndexedColumns.of(latest);
            Count count = columns.count;
            sql.update(
                    stored == null ? INSERT : UPDATE,
                    id,
                    columns.number,
                    version,
                    count.board,
                    count.status,
                    columns.position,
                    count.archived,
                    count.agent,
                    columns.tenant,
                    columns.session,
                    columns.run,
                    columns.whole == null ? null : columns.whole.value(),
                    Text.word(columns.priority),
                    latest.updatedAt(),
                    findingAfter(latest));
            counts.merge(count, 1, Integer::sum);
        }
    }

    @Override
    public void storeSums() {
        counts.values().removeIf(change -> change == 0);
        counts.forEach(this::count);
        counts.clear();
    }

    @Override
    public void discardSums() {
        counts.clear();
    }

    private void count(Count key, int change) {
        String agent = requireNonNullElse(key.agent, "");
        sql.update(
                "INSERT INTO card_counts VALUES (?,?,?,?,?) ON CONFLICT DO UPDATE SET cards = cards + excluded.cards",
                key.board,
                key.status,
                key.archived,
                agent,
                change);
        if (change < 0) {
            sql.update(
                    "DELETE FROM card_counts WHERE board = ? AND status = ? AND archived = ? AND agent = ? AND cards = 0",
                    key.board,
                    key.status,
                    key.archived,
                    agent);
        }
    }

    private static @Nullable Long findingAfter(Card card) {
        long time = card.records().diagnostics().isEmpty() ? Diagnosis.firstFindingAfter(card) : 0;
        return time == Diagnosis.NEVER ? null : time;
    }
}
