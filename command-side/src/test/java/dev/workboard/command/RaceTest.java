package dev.workboard.command;

import static dev.workboard.testkit.CardCommands.claim;
import static dev.workboard.testkit.CardCommands.titled;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.command.card.CardPatch;
import dev.workboard.command.card.ClaimScope;
import dev.workboard.command.card.CreateCard;
import dev.workboard.command.card.LinkDependency;
import dev.workboard.command.card.Target;
import dev.workboard.command.card.UpdateCard;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.log.LogTables;
import dev.workboard.testkit.RuleFixture;
import dev.workboard.testkit.TestStore;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Races across two writers on one file, as two processes would run them. */
class RaceTest extends RuleFixture {
    private static final int RACERS = 32;

    private TestStore other;

    @BeforeEach
    void openSecondWriter() {
        other = new TestStore(folder);
    }

    @AfterEach
    void closeSecondWriter() {
        if (other != null) {
            other.close();
        }
    }

    @Test
    void oneClaimOfACardWins() throws Exception {
        CardId id = store.create("Wanted");
        other.card(id); // both have it cached
        assertThat(winners(i -> claim(id, "agent-" + i), Refusal.Reason.CLAIMED))
                .hasSize(1);
    }

    @Test
    void oneCardGetsAnOwnersSlot() throws Exception {
        List<CardId> ids = IntStream.range(0, RACERS)
                .mapToObj(i -> store.create("Card " + i))
                .toList();
        assertThat(winners(i -> claim(ids.get(i), "alpha"), Refusal.Reason.OWNER_BUSY))
                .hasSize(1);
    }

    @Test
    void oneGuardedEditWins() throws Exception {
        Card card = other.card(store.create("Guarded"));
        Target guarded = new Target(card.id(), ClaimScope.OPERATOR, (double) card.updatedAt());
        List<Card> winners =
                winners(i -> new UpdateCard(guarded, CardPatch.of(titled("Edit " + i))), Refusal.Reason.CONFLICT);
        assertThat(winners).containsExactly(store.card(card.id()));
    }

    @Test
    void allButOneLinkOfARingWin() throws Exception {
        List<Target> ring = IntStream.range(0, RACERS)
                .mapToObj(i -> Target.of(store.create("Card " + i)))
                .toList();
        assertThat(winners(i -> new LinkDependency(ring.get(i), ring.get((i + 1) % RACERS)), Refusal.Reason.CYCLE))
                .hasSize(RACERS - 1);
    }

    @Test
    void oneCardIsMadeForAnIdempotencyKey() throws Exception {
        List<Card> answers = winners(
                i -> new CreateCard(CardPatch.of(titled("Try " + i).with(Field.IDEMPOTENCY_KEY, "once")), List.of()),
                null);
        assertThat(answers).hasSize(RACERS).containsOnly(answers.get(0));
        assertThat(store.log.read(LogTables::head).position()).isOne();
    }

    /** The answers of those who were not refused. All others must be refused for the one reason. */
    private <R> List<R> winners(IntFunction<Command<R>> command, Refusal.Reason losing) throws Exception {
        CyclicBarrier start = new CyclicBarrier(RACERS);
        ExecutorService threads = Executors.newFixedThreadPool(RACERS);
        List<Callable<R>> racers = IntStream.range(0, RACERS)
                .<Callable<R>>mapToObj(i -> () -> {
                    start.await();
                    return (i % 2 == 0 ? store : other).run(command.apply(i));
                })
                .toList();
        List<R> winners = new ArrayList<>();
        for (Future<R> outcome : threads.invokeAll(racers)) {
            try {
                winners.add(outcome.get());
            } catch (ExecutionException lost) {
                assertThat(lost.getCause())
                        .isInstanceOfSatisfying(
                                Refusal.class,
                                refusal -> assertThat(refusal.reason()).isEqualTo(losing));
            }
        }
        threads.shutdown();
        return winners;
    }
}
