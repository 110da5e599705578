package dev.workboard.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.domain.Json;
import dev.workboard.domain.SecretFingerprint;
import dev.workboard.domain.SecretHash;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Usage;
import dev.workboard.sql.Sql;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The runs that runners have now, so that any node knows their keys and the next leader can go on watching them. */
public final class RunnerRunTable {
    /**
     * The commit on which a run starts, and what is needed to take its work back.
     *
     * @param base the commit of the branch on which its work must stand
     * @param round how many times the card's change had been submitted before
     * @param landed the card's landed commit, if it had landed before
     */
    public record Code(
            String repository,
            String commit,
            String base,
            int round,
            @Nullable String landed) {}

    /** The agent's session, and how much of its usage has been recorded. */
    public record Counted(@Nullable String session, Usage usage) {}

    /** What changes while a run goes on. */
    public record Progress(Counted counted, boolean handedIn) {}

    /**
     * A run as it was placed.
     *
     * @param runner the name of the runner's key
     * @param instance which of the processes with that key has it
     * @param key the one that the worker was lent
     * @param secrets the runner's, which are masked in the worker's calls
     */
    public record Run(
            String id,
            CardId card,
            SecretHash claim,
            BoardId board,
            String agentId,
            long startedAt,
            String provisionalRunId,
            String sessionKey,
            @Nullable String engine,
            @Nullable String model,
            boolean reviews,
            String runner,
            String instance,
            KeyTable.Stored key,
            @Nullable Code code,
            @Nullable List<SecretFingerprint> secrets) {}

    public record Row(Run run, Progress progress) {}

    private static final Sql.Row<Row> ROW = row -> Json.MAPPER.readValue(row.getBytes(1), Row.class);

    private final Sql sql;

    public RunnerRunTable(Sql sql) {
        this.sql = sql;
    }

    public List<Row> all() {
        return sql.list("SELECT state FROM runner_runs ORDER BY id", ROW);
    }

    public Optional<Row> find(String id) {
        return sql.first("SELECT state FROM runner_runs WHERE id = ?", ROW, id);
    }

    public boolean anyFor(CardId card) {
        return sql.number("SELECT count(*) FROM runner_runs WHERE card = ?", card.value()) > 0;
    }

    public Optional<KeyTable.Stored> keyWithId(String id) {
        return sql.first("SELECT state FROM runner_runs WHERE key_id = ?", ROW, id)
                .map(row -> row.run.key);
    }

    public void put(Row row) {
        sql.update(
                "INSERT INTO runner_runs (id, card, key_id, state) VALUES (?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET state = excluded.state",
                row.run.id,
                row.run.card.value(),
                row.run.key.id(),
                new String(Json.MAPPER.writeValueAsBytes(row), UTF_8));
    }

    /** Changes a run's progress, unless the run is over. */
    public void update(String id, UnaryOperator<Progress> change) {
        find(id).ifPresent(row -> put(new Row(row.run, change.apply(row.progress))));
    }

    public void delete(String id) {
        sql.update("DELETE FROM runner_runs WHERE id = ?", id);
    }
}
