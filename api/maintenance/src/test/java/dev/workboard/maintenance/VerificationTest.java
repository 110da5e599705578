package dev.workboard.maintenance;

import static dev.workboard.testkit.CardCommands.move;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.workboard.command.access.IssueKey;
import dev.workboard.command.card.AddAttachment;
import dev.workboard.command.card.AddComment;
import dev.workboard.command.card.Target;
import dev.workboard.domain.SecretHash;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Status;
import dev.workboard.log.Damage;
import dev.workboard.maintenance.progress.ProgressMeter;
import dev.workboard.node.config.DataFolder;
import dev.workboard.sql.Sql;
import dev.workboard.sql.SqliteDatabase;
import dev.workboard.testkit.TestStore;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerificationTest {
    @TempDir
    Path data;

    /** Positions 1 to 6: created, two comments, an attachment, a move, a key. */
    @BeforeEach
    void writeALogAndItsViews() {
        try (TestStore store = new TestStore(data)) {
            CardId card = store.create("Audited");
            store.run(new AddComment(Target.of(card), "one"));
            store.run(new AddComment(Target.of(card), "two"));
            store.run(new AddAttachment(Target.of(card), "f", "hi".getBytes(UTF_8), null, null));
            store.run(move(card, Status.READY));
            store.run(new IssueKey("laptop", "alpha", List.of(), null, null, false, "id", SecretHash.of("key", "0a")));
        }
        try (DirectStore store = new DirectStore(new DataFolder(data))) {
            store.catchUp(ProgressMeter.NONE);
        }
    }

    private Verification.Sound verify() {
        try (DirectStore store = DirectStore.existing(new DataFolder(data))) {
            return Verification.of(store, null, ProgressMeter.NONE);
        }
    }

    @Test
    void anUntouchedLogIsSound() {
        assertThat(verify().head().position()).isEqualTo(6);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "a changed payload|UPDATE events SET payload = replace(payload, 'two', '2') WHERE position = 3|Position 3",
                "a changed payload passed off as redacted|UPDATE events SET payload = replace(payload, 'two', '2'), salt = NULL WHERE position = 3|Position 3",
                "a changed actor|UPDATE events SET actor_id = 'somebody' WHERE position = 2|Position 2",
                "a changed time|UPDATE events SET at = at - 1 WHERE position = 5|Position 5",
                "a removed row|DELETE FROM events WHERE position = 3|Position 3",
                "a removed last row|DELETE FROM events WHERE position = 6|Position 6",
                "two swapped rows|UPDATE events SET position = -position WHERE position IN (2, 3); UPDATE events SET position = 5 + position WHERE position < 0|Position 2",
                "a changed blob|UPDATE blobs SET content = x'00'|Position 4",
                "a removed blob|DELETE FROM blobs|Position 4",
                "a key with more power|UPDATE access_keys SET state = replace(state, 'alpha', 'beta')|access_keys"
            })
    void itNamesTheFirstFault(String what, String statements, String named) {
        try (Sql sql = new SqliteDatabase(data.resolve("events.sqlite")).connect()) {
            sql.script(statements);
        }

        assertThatThrownBy(this::verify).isInstanceOf(Damage.class).hasMessageContaining(named);
    }
}
