package dev.workboard.node.reaction;

import static dev.workboard.testkit.CardCommands.titled;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.PlanEvent.CardCreated;
import dev.workboard.domain.card.Status;
import dev.workboard.testkit.GivenEvents;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.axonframework.eventhandling.EventHandler;
import org.junit.jupiter.api.Test;

class ReactionTest extends GivenEvents {
    private final List<String> seen = new CopyOnWriteArrayList<>();

    /** Hands on the title of each new card. */
    record Titles(Consumer<String> taker) {
        @EventHandler
        void on(CardCreated event) {
            taker.accept(event.fields().get(Field.TITLE));
        }
    }

    private void givenCards(String... titles) {
        for (String title : titles) {
            givenCard(titled(title), Status.TODO);
        }
    }

    /** Starts the reaction, writes the cards, and stops it when it has handled them. */
    private void run(Reaction reaction, String... titles) {
        try (reaction) {
            reaction.start();
            givenCards(titles);
            reaction.caughtUp().join();
        }
    }

    private Reaction durable(Consumer<String> taker) {
        return Reaction.durable("titles", store.log, store.writer, new Titles(taker));
    }

    @Test
    void aReactionOfOneNodeGetsEachEventFromItsStartOn() {
        givenCards("Before");
        run(Reaction.toEach("titles", store.log, new Titles(seen::add)), "A", "B");
        givenCards("Between");
        run(Reaction.toEach("titles", store.log, new Titles(seen::add)), "C");

        assertThat(seen).containsExactly("A", "B", "C");
    }

    @Test
    void aDurableReactionBeginsAtTheHeadAndThenMissesNothing() {
        givenCards("Before");
        run(durable(seen::add), "A");
        givenCards("While no server ran");
        run(durable(seen::add), "B");

        assertThat(seen).containsExactly("A", "While no server ran", "B");
    }

    @Test
    void aDurableReactionThatHasSeenNoEventYetStillResumes() {
        run(durable(seen::add));
        givenCards("While no server ran");
        run(durable(seen::add));

        assertThat(seen).containsExactly("While no server ran");
    }

    @Test
    void aDurableReactionIsGivenAFailedEventAgain() {
        run(durable(this::failTheFirstTime), "A");

        assertThat(seen).containsExactly("A", "A");
    }

    @Test
    void anyOtherReactionGoesOnAfterAFailure() {
        run(Reaction.toEach("titles", store.log, new Titles(this::failTheFirstTime)), "A", "B");

        assertThat(seen).containsExactly("A", "B");
    }

    private void failTheFirstTime(String title) {
        seen.add(title);
        if (seen.size() == 1) {
            throw new IllegalStateException("The handler fails.");
        }
    }

    @Test
    void aHandlerThatOnlyNeedsWakingGetsTheLatestOfABurst() {
        CompletableFuture<Void> burstIsOver = new CompletableFuture<>();
        try (Reaction reaction = Reaction.toLatest("titles", store.log, new Titles(title -> {
            seen.add(title);
            burstIsOver.join();
        }))) {
            reaction.start();
            givenCards("First");
            await().until(() -> seen.contains("First"));
            givenCards("A", "B", "C");
            burstIsOver.complete(null);
            reaction.caughtUp().join();
        }

        assertThat(seen).containsExactly("First", "C");
    }
}
