package dev.workboard.workers.fleet;

import static dev.workboard.testkit.CardCommands.titled;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.command.access.IssueKey;
import dev.workboard.command.dispatch.RunClaim;
import dev.workboard.domain.Actor;
import dev.workboard.domain.card.Card;
import dev.workboard.testkit.GivenEvents;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RunnerSlotsTest extends GivenEvents {
    private static final String AGENT = "builder";

    private Runners runners;

    @BeforeEach
    void admitRunners() {
        store.run(new IssueKey("fleet", null, List.of(), null, List.of(AGENT), true, "0123456789abcdef", TOKEN_HASH));
        runners = new Runners(store.log, store.clock());
        runners.serve(() -> {});
    }

    private void report(String instance, long sequence, int slots, boolean draining) {
        Sync.AgentOffer offer = new Sync.AgentOffer(AGENT, null, null, null, false, List.of());
        runners.sync(
                        new Actor(Actor.Type.OPERATOR, "fleet", "fleet"),
                        new Sync.Report(
                                instance,
                                instance,
                                sequence,
                                "host",
                                slots,
                                draining,
                                List.of(offer),
                                List.of(),
                                List.of(),
                                List.of()),
                        Duration.ZERO)
                .join();
    }

    private Card claimedCard() {
        return store.card(givenRunningCard(titled("Work"), AGENT));
    }

    @Test
    void aReservedSlotIsKeptForItsCardUntilItIsReleased() {
        report("one", 0, 1, false);
        Card first = claimedCard();
        Card second = claimedCard();

        runners.reserve(first);

        assertThat(runners.freeFor(second, AGENT)).isEmpty();
        assertThat(runners.slotFor(second)).isEmpty();
        assertThat(runners.slotFor(first).map(runner -> runner.instance)).contains("one");
        runners.release(RunClaim.of(first));
        assertThat(runners.slotFor(second).map(runner -> runner.instance)).contains("one");
    }

    @Test
    void aLaunchMovesToAnotherRunnerIfItsOwnLeaves() {
        report("one", 0, 1, false);
        Card card = claimedCard();
        runners.reserve(card);
        report("two", 0, 1, false);

        report("one", 1, 1, true);

        assertThat(runners.slotFor(card).map(runner -> runner.instance)).contains("two");
        assertThat(runners.freeFor(claimedCard(), AGENT)).isEmpty();
    }
}
