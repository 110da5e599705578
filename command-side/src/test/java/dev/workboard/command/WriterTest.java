package dev.workboard.command;

import static dev.workboard.domain.Refusal.Reason.INVALID_PARAMETER;
import static dev.workboard.testkit.CardCommands.claim;
import static dev.workboard.testkit.CardCommands.edit;
import static dev.workboard.testkit.CardCommands.titled;
import static dev.workboard.testkit.Patience.await;
import static dev.workboard.testkit.TestStore.OPERATOR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.workboard.command.card.CardPatch;
import dev.workboard.command.card.CreateCard;
import dev.workboard.command.card.RenewClaim;
import dev.workboard.domain.Unavailable;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.PlanEvent.CardEdited;
import dev.workboard.sql.Sql;
import dev.workboard.sql.StorageException;
import dev.workboard.testkit.RuleFixture;
import dev.workboard.testkit.TestStore;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class WriterTest extends RuleFixture {
    private final Semaphore gate = new Semaphore(0);

    /** Keeps the writer in one command until the gate opens, so that what follows queues up. */
    private CompletableFuture<Boolean> holdWriter() {
        CompletableFuture<Boolean> held = store.writer.send(
                call -> {
                    gate.acquireUninterruptibly();
                    return true;
                },
                OPERATOR);
        await().pollInterval(Duration.ofMillis(5)).until(gate::hasQueuedThreads);
        return held;
    }

    private CompletableFuture<Card> sendCreate(String title) {
        return store.writer.send(new CreateCard(CardPatch.of(titled(title)), List.of()), OPERATOR);
    }

    @Test
    void aFailingCommandLeavesTheRestOfItsGroupAlone() {
        CardId id = store.create("Kept");
        CompletableFuture<Boolean> held = holdWriter();
        CompletableFuture<Card> before = sendCreate("Before");
        CompletableFuture<Card> failing = store.writer.send(
                call -> {
                    edit(id, titled("Half done")).run(call);
                    new CreateCard(CardPatch.of(titled("Ghost")), List.of()).run(call);
                    throw new IllegalStateException("a fault");
                },
                OPERATOR);
        CompletableFuture<Card> after = sendCreate("After");
        gate.release();

        assertThat(after.join().position()).isEqualTo(before.join().position() + 1000);
        assertThat(held).isCompleted();
        assertThat(failing).isCompletedExceptionally();
        assertThat(store.card(id).title()).isEqualTo("Kept");
        assertThat(store.log.committed()).isEqualTo(3);
    }

    @Test
    void aStatementThatTheDatabaseRefusesFailsOnlyItsOwnCommand() {
        CardId id = store.create("Kept");
        assertThat(holdWriter()).isNotDone();
        CompletableFuture<Card> sameGroup = store.writer.send(edit(id, titled("Edited")), OPERATOR);
        CompletableFuture<Card> failing = store.writer.send(
                call -> {
                    throw new StorageException("disk full", null);
                },
                OPERATOR);
        gate.release();

        assertThatThrownBy(failing::join).hasCauseInstanceOf(Unavailable.class);
        assertThat(sameGroup.join().title()).isEqualTo("Edited");
        assertThat(store.card(id).writes()).isEqualTo(2);
        when(edit(id, titled("Renamed"))).then(on(id, new CardEdited(titled("Renamed"))));
    }

    @Test
    void eventsThatCannotBeSentFailTheirCommandEvenIfALaterOneHidesTheError() {
        CardId id = store.create("Kept");
        try (Sql sql = store.log.database().connect()) {
            sql.script("BEGIN; CREATE UNIQUE INDEX one_event_only ON events (version); COMMIT");
        }
        assertThat(holdWriter()).isNotDone();
        CompletableFuture<Card> lost = store.writer.send(edit(id, titled("Lost")), OPERATOR);
        CompletableFuture<Throwable> hiding =
                store.writer.send(call -> catchThrowable(() -> call.log().head()), OPERATOR);
        gate.release();
        assertThat(hiding.join()).as("tried again alone, it meets no error").isNull();
        assertThatThrownBy(lost::join).hasCauseInstanceOf(Unavailable.class);
        assertThat(store.card(id).title()).isEqualTo("Kept");
    }

    @Test
    void textWithANulIsKeptButAKeyWithOneIsRefusedAlone() {
        CardId id = store.create("a\0b");

        when(new CreateCard(CardPatch.of(titled("c").with(Field.IDEMPOTENCY_KEY, "a\0b")), List.of()))
                .thenRefused(INVALID_PARAMETER);
        try (TestStore reopened = new TestStore(folder)) {
            assertThat(reopened.card(id).title()).isEqualTo("a\0b");
        }
    }

    @Test
    @Tag("sqlite")
    void aFullQueueRefusesAtOnceAndClosingDrainsIt() {
        assertThat(holdWriter()).isNotDone();
        List<CompletableFuture<Card>> queued = IntStream.range(1, Writer.QUEUE_LIMIT)
                .mapToObj(i -> sendCreate("Card " + i))
                .toList();
        assertThatThrownBy(() -> sendCreate("Too many").getNow(null)).hasCauseInstanceOf(Unavailable.class);

        gate.release();
        store.writer.close();
        assertThat(queued).allMatch(answer -> answer.isDone() && !answer.isCompletedExceptionally());
        assertThat(store.log.committed()).isEqualTo(queued.size());
        assertThat(sendCreate("Too late")).isCompletedExceptionally();
    }

    @Test
    void aCardLoadsTheSameFromASnapshotAsFromItsEvents() {
        CardId id = store.create("Busy");
        store.run(claim(id, "alpha"));
        for (int i = 0; i < 130; i++) {
            store.run(new RenewClaim(id, null, null, "note " + i));
        }
        Card live = store.card(id);
        try (Sql sql = store.log.database().connect()) {
            assertThat(sql.number("SELECT sequence FROM snapshots")).isGreaterThanOrEqualTo(199);
            for (String damage : List.of(
                    "UPDATE snapshots SET format = format",
                    "UPDATE snapshots SET state = '{broken'",
                    "DELETE FROM snapshots")) {
                sql.update(damage);
                sql.script("BEGIN; COMMIT");
                try (TestStore reopened = new TestStore(folder)) {
                    assertThat(reopened.card(id)).as(damage).isEqualTo(live);
                }
            }
        }
    }
}
