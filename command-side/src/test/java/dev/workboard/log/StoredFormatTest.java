package dev.workboard.log;

import static dev.workboard.testkit.CardCommands.claim;
import static dev.workboard.testkit.CardCommands.titled;
import static dev.workboard.testkit.TestStore.OPERATOR;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.workboard.command.card.ClaimCard;
import dev.workboard.command.card.RenewClaim;
import dev.workboard.domain.Actor;
import dev.workboard.domain.Sha256;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.PlanEvent.CardCreated;
import dev.workboard.domain.card.Priority;
import dev.workboard.domain.card.Status;
import dev.workboard.sql.Database;
import dev.workboard.sql.Sql;
import dev.workboard.sql.StorageException;
import dev.workboard.testkit.RuleFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is pinned here is on users' disks. Add to it; never change it. */
class StoredFormatTest extends RuleFixture {
    /** Flyway would refuse every existing log at the next upgrade, even for a changed comment. */
    @ParameterizedTest
    @CsvSource({
        "sqlite/V1__log.sql, 9adf83b428b0908b",
        "postgres/V1__log.sql, fe5aefb1a314d584",
        "sqlite/V2__reactions_requests_and_guards.sql, 82559c339140b877",
        "postgres/V2__reactions_requests_and_guards.sql, f039f082712975ff"
    })
    @Tag("sqlite")
    void aMigrationIsPinned(String file, String hash) throws IOException {
        assertThat(Sha256.hex(Files.readAllBytes(Path.of("src/main/resources/db", file))))
                .startsWith(hash);
    }

    @Test
    void theCodesOfStatusesAndPrioritiesArePinned() {
        assertThat(Stream.of(Status.values()).map(status -> status + "=" + status.code()))
                .containsExactly(
                        "triage=0",
                        "backlog=1",
                        "todo=2",
                        "scheduled=3",
                        "ready=4",
                        "running=5",
                        "review=6",
                        "blocked=7",
                        "done=8");
        assertThat(Stream.of(Priority.URGENT, Priority.HIGH, Priority.NORMAL, Priority.LOW)
                        .map(Priority::urgency))
                .containsExactly(0, 1, 2, 3);
    }

    @Test
    void theHashRecipeIsPinned() {
        Envelope row = new Envelope(
                7,
                "card:é",
                3,
                1_800_000_000_000L,
                Ends.CALL,
                "ClaimRenewed",
                1,
                new Actor(Actor.Type.AGENT, "alpha", null));
        assertThat(HexFormat.of().formatHex(row.chain(new byte[32], Sha256.of("{}".getBytes(UTF_8)))))
                .isEqualTo("012e9b19f8bacf35b0a936796bfefba02e993b8a798f6d37b6026be858678fd9");
    }

    @Test
    void theIdsOfRecentEventsArePinned() {
        Card card = Card.STREAM.apply("card:a", null, List.of(new CardCreated(1, Status.TODO, 0, titled("A"))), 1);
        assertThat(card.events().get(0).id()).isEqualTo("6229b7f9-adb9-3ff0-b530-4ef1c65e12aa");
    }

    @Test
    void rowsRecordTheirActorAndTheEndsOfWritesAndCalls() {
        CardId parent = store.create(titled("Parent"), Status.DONE);
        CardId child = store.create("Child", parent);
        store.run(claim(child, "alpha"));
        List<Envelope> rows = store
                .log
                .read(tables -> tables.stream("card:" + child, 0).toList())
                .stream()
                .map(Entry::envelope)
                .toList();
        assertThat(rows)
                .extracting(row -> row.position() + " " + row.sequence() + " " + row.type() + " " + row.ends())
                .containsExactly(
                        "2 0 CardCreated WRITE",
                        "4 1 LinkAdded WRITE",
                        "5 2 CardMoved CALL",
                        "6 3 CardClaimed NOTHING",
                        "7 4 CardMoved CALL");
        assertThat(rows).extracting(Envelope::actor).containsOnly(OPERATOR);
    }

    @Test
    @Tag("sqlite")
    void eachRowChainsTheOneBeforeAndNoTokenIsStored() throws IOException {
        store.run(new ClaimCard(store.create("Ünïcödé 🚀 \uD800"), "alpha", null, "a-secret-token"));
        byte[][] previous = {new byte[32]};
        try (Sql sql = store.log.database().connect()) {
            assertThat(sql.number("PRAGMA synchronous")).as("FULL").isEqualTo(2);
            assertThat(sql.list(
                            "SELECT " + LogTables.ENVELOPE
                                    + ", payload, salt, digest, hash FROM events ORDER BY position",
                            row -> {
                                assertThat(row.getBytes(13)).isEqualTo(Sha256.of(row.getBytes(12), row.getBytes(11)));
                                assertThat(row.getBytes(14))
                                        .isEqualTo(LogTables.envelope(row).chain(previous[0], row.getBytes(13)));
                                previous[0] = row.getBytes(14);
                                return true;
                            }))
                    .hasSize(3);
        }
        store.close();
        assertThat(new String(Files.readAllBytes(store.file), UTF_8))
                .contains("alpha")
                .doesNotContain("a-secret-token");
    }

    @Test
    @Tag("sqlite")
    void aHeartbeatTakesAtMost500Bytes() throws IOException {
        int heartbeats = 3200;
        List<CardId> ids = IntStream.range(0, 32)
                .mapToObj(i -> store.run(claim(store.create("Card"), "agent-" + i))
                        .card()
                        .id())
                .toList();
        IntStream.range(0, heartbeats)
                .mapToObj(i -> store.writer.send(new RenewClaim(ids.get(i % 32), null, null, null), OPERATOR))
                .toList()
                .forEach(CompletableFuture::join);
        store.close();
        assertThat(Files.size(store.file) / heartbeats)
                .as("the whole file, snapshots and empty tables included")
                .isLessThanOrEqualTo(500);
    }

    @Test
    void aLogFromANewerVersionIsRefused() {
        try (Sql sql = store.log.database().connect()) {
            sql.update("UPDATE flyway_schema_history SET version = ?", String.valueOf(Database.FORMAT + 1));
            sql.script("BEGIN; COMMIT");
        }
        assertThatThrownBy(() -> EventLog.open(store.log.database()))
                .isInstanceOf(StorageException.class)
                .hasMessageContaining("newer");
    }
}
