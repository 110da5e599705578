package dev.workboard.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.workboard.command.card.AddComment;
import dev.workboard.command.card.BlockCard;
import dev.workboard.command.card.Target;
import dev.workboard.domain.Actor;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Unavailable;
import dev.workboard.domain.card.CardId;
import dev.workboard.sql.Sql;
import dev.workboard.sql.StorageException;
import dev.workboard.testkit.RuleFixture;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A log that a newer program has written to is refused, though its tables have the same format. */
class NewerEventsTest extends RuleFixture {
    private List<String> listedTypes() {
        return store.log.readSql(sql -> sql.list(
                "SELECT name, version FROM event_types ORDER BY name", row -> row.getString(1) + " " + row.getInt(2)));
    }

    /** Appends a row to a stream of its own, as a newer node would. */
    private void appendNewer(String type, int version) {
        try (Sql sql = store.log.database().connect()) {
            store.log.database().beginWrite(sql);
            sql.update("INSERT INTO event_types VALUES (?, ?)", type, version);
            sql.update("""
                    INSERT INTO events SELECT position + 1, 'card:other', 0, at, ends, ?, ?, actor_type, actor_id, actor_key, payload, salt, digest, hash
                    FROM events ORDER BY position DESC LIMIT 1""", type, version);
            sql.update("COMMIT");
        }
    }

    @Test
    void eachTypeThatIsWrittenIsListedWithItsVersion() {
        store.run(new BlockCard(Target.of(store.create("Card")), "No luck"));
        assertThat(listedTypes()).containsExactly("CardCreated 1", "CardFailed 2", "CardMoved 1");
    }

    @Test
    void aTypeIsListedEvenIfItsFirstWriteWasRolledBack() {
        CardId id = store.create("Card");
        AddComment comment = new AddComment(Target.of(id), "Hello");
        assertThatThrownBy(store.writer.send(comment, Actor.system("not\0storable"))::join)
                .hasCauseInstanceOf(Refusal.class);
        assertThat(listedTypes()).containsExactly("CardCreated 1");
        store.run(comment);
        assertThat(listedTypes()).containsExactly("CardCreated 1", "CommentAdded 1");
    }

    @ParameterizedTest
    @CsvSource({"CardTeleported, 1", "CardMoved, 99"})
    void aRunningWriterStopsAndTheLogNoLongerOpens(String type, int version) {
        store.create("Before");
        appendNewer(type, version);
        for (int attempt = 0; attempt < 2; attempt++) {
            assertThatThrownBy(() -> store.create("After"))
                    .isInstanceOf(Unavailable.class)
                    .hasMessageContainingAll(type + " version " + version, "Upgrade");
        }
        assertThat(store.log.read(LogTables::head).position()).isEqualTo(2);
        assertThatThrownBy(() -> EventLog.open(store.log.database()))
                .isInstanceOf(StorageException.class)
                .hasMessageContainingAll(type + " version " + version, "Upgrade");
    }
}
