package dev.workboard.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.server.Server;
import dev.workboard.sql.Sql;
import dev.workboard.sql.SqliteDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VerifyTest {
    @TempDir
    Path data;

    @TempDir
    Path elsewhere;

    private Shell shell;
    private String card;

    /** Positions 1 to 6: created, two comments, an attachment, a move, a key. */
    @BeforeEach
    void writeALog() {
        shell = Shell.on(data);
        card = shell.run("create", "Audited", "--json").json().at("/card/id").asString();
        shell.run("comment", card, "one").ok();
        shell.run("comment", card, "two").ok();
        shell.run(
                        "call",
                        "cards.attachments.add",
                        "{\"id\":\"" + card + "\",\"fileName\":\"f\",\"contentBase64\":\"aGk=\"}")
                .ok();
        shell.run("move", card, "--status", "ready").ok();
        shell.run("keys", "create", "laptop", "--agent", "alpha").ok();
    }

    private void tamper(String file, String statements) {
        try (Sql sql = new SqliteDatabase(data.resolve(file)).connect()) {
            sql.script(statements);
        }
    }

    private String head() {
        return shell.run("verify").ok().lines().toList().get(1).substring("head ".length());
    }

    @Test
    void itFindsDerivedTablesThatDifferAndRebuildMendsThem() {
        String head = head();
        for (List<String> fault : List.of(
                List.of("events.sqlite", "UPDATE guard_cards SET position = 7", "guard_cards"),
                List.of("views.sqlite", "UPDATE cards SET board = 'x'", "cards"))) {
            tamper(fault.get(0), fault.get(1));
            assertThat(shell.run("verify").failure()).contains(fault.get(2), "rebuild");
            assertThat(shell.run("rebuild").ok()).contains("6 events");
            assertThat(head()).isEqualTo(head);
        }
        try (Server server = shell.serve()) {
            assertThat(shell.run("rebuild").failure()).contains("Stop it first");
        }
    }

    @Test
    void aKeptHeadCatchesALogThatWasCutShortOrRewrittenWhole() throws IOException {
        String head = head();
        shell.create("Later");
        shell.run("verify", "--head", head).ok();
        Shell forged = Shell.on(elsewhere);
        IntStream.range(0, 5).forEach(i -> forged.create("Forged"));
        assertThat(forged.run("verify", "--head", head).failure()).contains("Position 6", "cut short");
        forged.create("Forged");
        assertThat(forged.run("verify", "--head", head).failure()).contains("Position 6", "rewritten");
    }

    @Test
    void anExportOfEventsVerifiesByItselfAlsoAfterARedaction() throws IOException {
        assertThat(shell.run("redact", "2", "--reason", "A password.").ok()).startsWith("Redacted position 2.");
        Path export = elsewhere.resolve("events.jsonl");
        shell.run("export", "--format", "events", "-o", export.toString()).ok();
        Shell auditor = Shell.on(elsewhere.resolve("no-such-folder"));
        assertThat(auditor.run("verify", export.toString(), "--head", head()).ok())
                .isEqualTo(shell.run("verify").ok())
                .containsPattern("redacted 2 at position 7, .*: A password.");
        assertThat(elsewhere.resolve("no-such-folder")).doesNotExist();

        String lines = Files.readString(export);
        Map.of(
                        lines.replace("two", "2"),
                        "Position 3",
                        lines.replaceFirst("\\[redacted]", "forged"),
                        "Position 2",
                        lines.substring(0, lines.length() - 20),
                        "Position 7")
                .forEach((changed, named) -> {
                    Assertions.assertDoesNotThrow(() -> Files.writeString(export, changed));
                    assertThat(auditor.run("verify", export.toString()).failure())
                            .contains(named);
                });
    }

    @Test
    void aBackupOfARunningServerRestoresEverything() throws IOException {
        Files.writeString(data.resolve("workboard.yaml"), "port: 1\n");
        String backup = elsewhere.resolve("backup.sqlite").toString();
        try (Server server = shell.serve()) {
            shell.run("call", "sessions.create", "{\"key\":\"chat\"}").ok();
            assertThat(shell.run("backup", backup).ok()).contains(head());
            assertThat(shell.run("backup", backup).failure()).contains("in the way");
        }
        assertThat(shell.run("restore", backup).failure()).contains("already holds a log");
        Shell restored = Shell.on(elsewhere.resolve("restored"));
        assertThat(restored.run("restore", data.resolve("workboard.yaml").toString())
                        .failure())
                .contains("not a file that");
        restored.run("restore", backup).ok();
        for (String command : List.of("verify", "list --json", "keys list", "call sessions.list", "history " + card)) {
            assertThat(restored.run(command.split(" ")).ok())
                    .isEqualTo(shell.run(command.split(" ")).ok());
        }
        assertThat(elsewhere.resolve("restored/workboard.yaml")).hasContent("port: 1");
    }

    @Test
    void theCliShowsThePastAndNoTokenOrKeyAnywhere() {
        String key =
                shell.run("keys", "create", "second", "--agent", "alpha").ok().strip();
        String token = Shell.on(data, "WORKBOARD_TOKEN", key)
                .run("claim-next", "--json")
                .json()
                .get("token")
                .asString();
        shell.run("call", "cards.delete", "{\"id\":\"" + card + "\"}").ok();
        String id = card.substring(0, 8);
        assertThat(shell.run("history", id).ok())
                .contains(
                        "agent alpha (key second)  CardClaimed, CardMoved #9",
                        "status: ready → running",
                        "comments: + body=one",
                        "CardDeleted");
        assertThat(shell.run("show", id, "--at", "4").ok())
                .isEqualTo(shell.run("list", "--at", "1").ok())
                .startsWith(id + "  todo");
        assertThat(shell.run("list", "--at", "2h").ok()
                        + shell.run("list", "--at", "2020-01-01").ok()
                        + shell.run("log", "--until", "1d").ok())
                .isEmpty();
        assertThat(shell.run("list", "--at", "yesterday").failure()).contains("2h");
        assertThat(shell.run("log", "--actor", "alpha", "--type", "CardMoved", "--board", "default", "--since", "1h")
                        .ok())
                .hasLineCount(1);
        for (String command : List.of(
                "history " + id,
                "history --json " + id,
                "log",
                "log --json",
                "export --at 9",
                "export --at 9 --format csv",
                "export --at 9 --format markdown",
                "export --format events")) {
            assertThat(shell.run(command.split(" ")).ok())
                    .as(command)
                    .contains("Audited")
                    .doesNotContain(token, key.substring(key.length() - 48));
        }
    }

    @Test
    void anExportOrBackupNeverReplacesAFileOfTheDataFolder() {
        String head = head();
        assertThat(shell.run("export", "-o", data.resolve("events.sqlite").toString())
                        .failure())
                .contains("own files");
        assertThat(shell.run("backup", data.resolve("events.sqlite-journal").toString())
                        .failure())
                .contains("own files");
        assertThat(head()).isEqualTo(head);
    }

    @Test
    void anExportOfEventsDoesNotEndBeforeARedactionThatItNeeds() throws IOException {
        shell.run("redact", "2", "--reason", "A password.").ok();
        assertThat(shell.run("export", "--format", "events", "--at", "3").failure())
                .contains("--at 7");
        assertThat(shell.run("export", "--format", "events", "--at", "1").ok()).hasLineCount(1);
        assertThat(shell.run(
                                "verify",
                                Files.createFile(elsewhere.resolve("empty")).toString())
                        .failure())
                .contains("no events");
    }

    @Test
    void aBackupWithADamagedAttachmentIsNotRestored() {
        shell.run("backup", data.resolve("backup.sqlite").toString()).ok();
        tamper("backup.sqlite", "UPDATE blobs SET content = x'00'");
        assertThat(Shell.on(elsewhere)
                        .run("restore", data.resolve("backup.sqlite").toString())
                        .failure())
                .contains("Position 4");
        assertThat(elsewhere.resolve("events.sqlite")).doesNotExist();
    }

    @Test
    void aRedactedAttachmentStaysEmptyWhenItsBytesAreAttachedAgain() {
        String attachment = shell.run("show", card, "--json")
                .json()
                .at("/card/metadata/attachments/0/id")
                .asString();
        shell.run("redact", "4", "--reason", "A key.").ok();
        shell.run(
                        "call",
                        "cards.attachments.add",
                        "{\"id\":\"" + card + "\",\"fileName\":\"g\",\"contentBase64\":\"aGk=\"}")
                .ok();
        assertThat(shell.run("call", "cards.attachments.get", "{\"id\":\"" + attachment + "\"}")
                        .failure())
                .contains("redacted");
        shell.run("verify").ok();
    }

    @Test
    void aBoardsAppearanceAndProfileCanBeRedacted() {
        shell.run(
                        "call",
                        "boards.upsert",
                        "{\"id\":\"ops\",\"icon\":\"hunter2\",\"color\":\"hunter2\",\"orchestration\":{\"orchestratorProfile\":\"hunter2\"}}")
                .ok();
        shell.run("redact", "8", "--reason", "A password.").ok();
        assertThat(shell.run("export", "--format", "events").ok()
                        + shell.run("boards", "--json").ok())
                .contains("ops")
                .doesNotContain("hunter2");
    }

    @Test
    void searchFoldsLettersWithAStroke() {
        shell.create("Łódź Søren");
        assertThat(shell.run("search", "lodz soren").ok()).contains("Łódź");
    }
}
