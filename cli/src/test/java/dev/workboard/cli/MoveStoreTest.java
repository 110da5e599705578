package dev.workboard.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.sql.Sql;
import dev.workboard.sql.SqliteDatabase;
import dev.workboard.testkit.Postgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class MoveStoreTest {
    @TempDir
    Path root;

    private Shell node(String folder, String database) {
        return Shell.on(root.resolve(folder), "WORKBOARD_DATABASE_URL", database);
    }

    private static String head(String output) {
        return output.lines()
                .filter(line -> line.startsWith("head "))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aStoreMovesToPostgresAndBackWithTheSameHead() throws IOException {
        String database = Postgres.get().newStore();
        Shell sqlite = Shell.on(ReleasedFoldersTest.copy("format-1", root.resolve("first")));
        Shell postgres = node("second", database);
        Shell again = Shell.on(root.resolve("third"));

        String key = sqlite.run("receipt", "--public-key").ok();
        String head = head(sqlite.run("backup", root + "/out.sqlite").ok());
        assertThat(head(postgres.run("restore", root + "/out.sqlite").ok())).isEqualTo(head);
        assertThat(postgres.run("verify").ok()).contains(head);
        assertThat(postgres.run("list", "--json").json().get("cards"))
                .isEqualTo(sqlite.run("list", "--json").json().get("cards"));
        assertThat(node("fourth", database).run("restore", root + "/out.sqlite").failure())
                .contains("already holds events");
        assertThat(root.resolve("second/events.sqlite")).doesNotExist();

        postgres.create("Written in PostgreSQL");
        postgres.run("rebuild").ok();
        String later = head(postgres.run("backup", root + "/back.sqlite").ok());
        assertThat(head(again.run("restore", root + "/back.sqlite").ok()))
                .isEqualTo(later)
                .isNotEqualTo(head);
        assertThat(again.run("verify", "--head", head.substring("head ".length()))
                        .ok())
                .contains(later);
        assertThat(again.run("receipt", "--public-key").ok()).isEqualTo(key);
        assertThat(Files.getPosixFilePermissions(root.resolve("back.sqlite")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThat(again.run("call", "sessions.list").ok())
                .isEqualTo(sqlite.run("call", "sessions.list").ok());
    }

    @Test
    void restoringABackupFromBeforeItHeldTheSigningKeySaysSo() {
        Shell first = Shell.on(root.resolve("first"));
        first.create("Kept");
        first.run("backup", root + "/old.sqlite").ok();
        try (Sql backup = new SqliteDatabase(root.resolve("old.sqlite")).connect()) {
            backup.script("DROP TABLE backup_signing_key");
        }

        assertThat(Shell.on(root.resolve("second"))
                        .run("restore", root + "/old.sqlite")
                        .err())
                .contains("signing key is missing");
    }

    @Test
    void aBadUrlIsRefusedWithoutItsPassword() {
        assertThat(node("a", "postgres://user:hunter2@localhost/db").run("list").failure())
                .contains("jdbc:postgresql://")
                .doesNotContain("hunter2");
        assertThat(node("a", Postgres.get().url().replace("/postgres?", "/missing?password=hunter2&"))
                        .run("list")
                        .failure())
                .contains("missing", "does not exist")
                .doesNotContain("hunter2");
    }
}
