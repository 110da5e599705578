package dev.workboard.command.card;

import static dev.workboard.testkit.CardCommands.titled;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.command.notification.AdvanceCursor;
import dev.workboard.command.notification.Subscribe;
import dev.workboard.command.notification.Unsubscribe;
import dev.workboard.domain.Actor;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.board.BoardEvent.BoardConfigured;
import dev.workboard.domain.board.BoardEvent.BoardCreated;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.board.BoardSettings;
import dev.workboard.domain.board.Orchestration;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.notification.Cursor;
import dev.workboard.domain.notification.Interest;
import dev.workboard.domain.notification.SubscriptionEvent.Unsubscribed;
import dev.workboard.testkit.RuleFixture;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class AgentKeyLimitsTest extends RuleFixture {
    private static final Actor BETA = new Actor(Actor.Type.AGENT, "beta", "laptop");

    private static Target withoutToken(CardId id) {
        return new Target(id, new ClaimScope(ClaimScope.Rule.ANYONE, "beta", null), null);
    }

    private static CreateCard create(String agent, Status status) {
        return new CreateCard(
                CardPatch.of(titled("New").withDefault(Field.AGENT_ID, agent)).with(status), List.of());
    }

    @Test
    void itCannotMoveAnotherAgentsClaimedCard() {
        Target alphas = withoutToken(givenRunningCard(titled("Alpha's"), "alpha"));

        when(BETA, new ReassignCard(alphas, null, Status.DONE, false, null)).thenRefused(Refusal.Reason.CLAIMED);
        when(BETA, new ReclaimCard(alphas, Status.DONE, null)).thenRefused(Refusal.Reason.CLAIMED);
        when(BETA, new PromoteCard(alphas, false, null)).thenRefused(Refusal.Reason.CLAIMED);
        assertThat(when(BETA, new ReclaimCard(alphas, null, null)).thenAnswer().status())
                .isEqualTo(Status.READY);
    }

    @Test
    void itCanWithTheClaimsToken() {
        CardId id = givenRunningCard(titled("Alpha's"), "alpha");
        Target withToken = new Target(id, new ClaimScope(ClaimScope.Rule.ANYONE, "beta", TOKEN), null);

        when(BETA, new ReassignCard(withToken, null, Status.REVIEW, false, null))
                .then(on(id, moved(Status.RUNNING, Status.REVIEW)));
    }

    @Test
    void itCannotKeepAnotherAgentBusy() {
        Target alphas = withoutToken(givenCard(titled("Alpha's").with(Field.AGENT_ID, "alpha"), Status.READY));
        Target running = withoutToken(givenCard("Running", Status.RUNNING));

        when(BETA, create("alpha", Status.RUNNING)).thenRefused(Refusal.Reason.NOT_PERMITTED);
        when(BETA, create("alpha", Status.REVIEW)).thenRefused(Refusal.Reason.NOT_PERMITTED);
        when(BETA, new ReassignCard(alphas, null, Status.RUNNING, false, null))
                .thenRefused(Refusal.Reason.NOT_PERMITTED);
        when(BETA, new ReassignCard(running, "alpha", null, false, null)).thenRefused(Refusal.Reason.NOT_PERMITTED);
    }

    @Test
    void itCannotPassTheLimitsOnRunningCards() {
        Orchestration two = new Orchestration(null, null, null, null, null, 2, null, null);
        given(on(
                BoardId.DEFAULT,
                new BoardCreated(),
                new BoardConfigured(new BoardSettings(null, null, null, null, null, null, two), Set.of())));

        when(BETA, create("beta", Status.RUNNING)).thenAnswer();
        when(BETA, create("beta", Status.RUNNING)).thenRefused(Refusal.Reason.OWNER_BUSY);
        when(BETA, create(null, Status.RUNNING)).thenAnswer();
        when(BETA, create(null, Status.RUNNING)).thenRefused(Refusal.Reason.BOARD_LIMIT);
    }

    @Test
    void itDrainsAndDeletesOnlyItsOwnSubscriptions() {
        Subscribe subscribe = new Subscribe(new Interest(BoardId.DEFAULT, null, null, null, "pager", null));
        String operators = store.run(subscribe).id();
        String own = store.run(subscribe, BETA).id();

        when(BETA, new AdvanceCursor(operators, null, new Cursor(1, 1, "n"))).thenRefused(Refusal.Reason.NOT_PERMITTED);
        when(BETA, new Unsubscribe(operators)).thenRefused(Refusal.Reason.NOT_PERMITTED);
        when(BETA, new Unsubscribe(own)).then(onSubscription(own, new Unsubscribed()));
    }
}
