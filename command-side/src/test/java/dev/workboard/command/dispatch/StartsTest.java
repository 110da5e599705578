package dev.workboard.command.dispatch;

import static dev.workboard.domain.Refusal.Reason.BOARD_LIMIT;
import static dev.workboard.domain.Refusal.Reason.OWNER_BUSY;
import static dev.workboard.domain.Refusal.Reason.PARENT_NOT_DONE;
import static dev.workboard.domain.Refusal.Reason.RETRY_BUDGET;
import static dev.workboard.domain.Refusal.Reason.SCHEDULED;
import static dev.workboard.domain.Refusal.Reason.START_LIMIT;
import static dev.workboard.domain.Refusal.Reason.STATUS;
import static dev.workboard.domain.Refusal.Reason.WORKSPACE;
import static dev.workboard.testkit.CardCommands.titled;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.workboard.domain.Refusal;
import dev.workboard.domain.board.BoardEvent.BoardConfigured;
import dev.workboard.domain.board.BoardEvent.BoardCreated;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.board.BoardSettings;
import dev.workboard.domain.board.Orchestration;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.PlanEvent.CardMoved;
import dev.workboard.domain.card.Priority;
import dev.workboard.domain.card.RunEvent.LaunchClaimed;
import dev.workboard.domain.card.RunEvent.LaunchPrepared;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.card.WorkEvent.CardClaimed;
import dev.workboard.domain.card.WorkEvent.ClaimReleased;
import dev.workboard.domain.rule.Hold;
import dev.workboard.testkit.RuleFixture;
import dev.workboard.testkit.StreamWrite;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class StartsTest extends RuleFixture {
    private static final Admission ADMIT_ALL = (card, board, agent) -> List.of();
    private static final int NODE = 1;

    @Test
    void dispatchTakesTheMostUrgentReadyCard() {
        givenCard(titled("Not ready").with(Field.PRIORITY, Priority.URGENT), Status.TODO);
        givenCard("Older", Status.READY);
        CardId high = givenCard(titled("High").with(Field.PRIORITY, Priority.HIGH), Status.READY);
        when(pick()).then(started(high, Card.DISPATCHER));
    }

    @Test
    void amongEqualsDispatchTakesTheTopOfTheColumn() {
        givenCard("Older", Status.READY);
        CardId raised = givenCard("Raised", Status.READY);
        given(on(raised, new CardMoved(Status.READY, Status.READY, 1L)));
        when(pick()).then(started(raised, Card.DISPATCHER));
    }

    @Test
    void everyAgentGetsAFirstCardBeforeAnyGetsASecond() {
        givenLimits(null, 2);
        givenCard(assignedTo("alpha").with(Field.PRIORITY, Priority.URGENT), Status.READY);
        CardId betas = givenCard(assignedTo("beta"), Status.READY);
        when(new PickToStart(null, ADMIT_ALL, NODE, List.of("alpha"), List.of("alpha"), List.of()))
                .then(started(betas, "beta"));
    }

    @Test
    void aBusyAgentsCardsArePassedOver() {
        givenRunningCard(assignedTo("alpha"), "alpha");
        CardId waiting = givenCard(assignedTo("alpha"), Status.READY);
        CardId betas = givenCard(assignedTo("beta"), Status.READY);
        when(pick()).then(started(betas, "beta"));
        assertThat(holdsOf(waiting)).containsExactly(OWNER_BUSY);
    }

    @Test
    void aBoardMayGiveAnAgentSeveralSlots() {
        givenLimits(null, 2);
        givenRunningCard(assignedTo("alpha"), "alpha");
        CardId second = givenCard(assignedTo("alpha"), Status.READY);
        CardId third = givenCard(assignedTo("alpha"), Status.READY);
        when(pick()).then(started(second, "alpha"));
        when(startByName(third)).thenRefused(OWNER_BUSY);
    }

    @Test
    void aFullBoardStartsNothing() {
        givenLimits(1, null);
        givenRunningCard(assignedTo("alpha"), "alpha");
        CardId waiting = givenCard(assignedTo("beta"), Status.READY);
        assertThat(when(pick()).thenNoEvents().claimed()).isNull();
        when(startByName(waiting)).thenRefused(BOARD_LIMIT);
    }

    @Test
    void workInReviewHoldsDispatchBackButNotAStartByName() {
        givenCard(assignedTo("alpha"), Status.REVIEW);
        CardId next = givenCard(assignedTo("alpha"), Status.READY);
        when(pick()).thenNoEvents();
        assertThat(holdsOf(next)).containsExactly(OWNER_BUSY);
        when(startByName(next)).then(started(next, "alpha"));
    }

    @Test
    void aCardCanBeStartedByNameFromTheBacklogButNotFromTriage() {
        when(startByName(givenCard("Rough", Status.TRIAGE))).thenRefused(STATUS);
        CardId id = givenCard("Clear", Status.BACKLOG);
        when(startByName(id))
                .then(on(id, newClaim(Card.DISPATCHER), new LaunchClaimed(), moved(Status.BACKLOG, Status.RUNNING)));
    }

    @Test
    void aCardThatIsHandedBackFiveTimesRestsForFiveMinutes() {
        CardId id = givenCard("Bouncing", Status.READY);
        for (int i = 0; i < 5; i++) {
            given(on(
                    id,
                    new CardClaimed("alpha", TOKEN_HASH, 1000),
                    new LaunchClaimed(),
                    new LaunchPrepared("session", "run-" + i),
                    new ClaimReleased()));
        }
        assertThat(holdsOf(id)).containsExactly(RETRY_BUDGET);
        givenTimePasses(Duration.ofMinutes(5));
        when(pick()).then(started(id, Card.DISPATCHER));
    }

    @Test
    void aCardWhoseWorkspaceIsRefusedIsReportedAndTheNextOneStarts() {
        CardId outside = givenCard("Outside", Status.READY);
        CardId next = givenCard("Inside", Status.READY);
        Admission host = (card, board, agent) ->
                card.id().equals(outside) ? List.of(new Hold(WORKSPACE, "Not there.")) : List.of();
        PickToStart.Pick pick = when(new PickToStart(null, host, NODE, List.of(), List.of(), List.of()))
                .then(started(next, Card.DISPATCHER));
        assertThat(pick.refused().keySet()).extracting(Card::id).containsExactly(outside);
    }

    @Test
    void anExplanationListsEveryHoldInAFixedOrder() {
        givenRunningCard(assignedTo("alpha"), "alpha");
        CardId id = givenCard(
                assignedTo("alpha")
                        .with(Field.SCHEDULED_AT, now() + 1000)
                        .with(Field.MAX_RETRIES, 1L)
                        .with(Field.FAILURE_COUNT, 2L),
                Status.SCHEDULED);
        givenDependency(givenCard("Parent", Status.TODO), id);
        assertThat(holdsOf(id)).containsExactly(PARENT_NOT_DONE, SCHEDULED, RETRY_BUDGET, OWNER_BUSY);
    }

    @Test
    void aSkippedCardThatNothingHoldsWasLeftByTheLimitOfStarts() {
        givenRunningCard(assignedTo("alpha"), "alpha");
        CardId held = givenCard(assignedTo("alpha"), Status.READY);
        CardId free = givenCard(assignedTo("beta"), Status.READY);
        assertThat(when(new ListSkipped(null, ADMIT_ALL)).thenNoEvents())
                .extracting(ListSkipped.Skipped::cardId, ListSkipped.Skipped::reason)
                .containsExactly(tuple(held, OWNER_BUSY), tuple(free, START_LIMIT));
    }

    @Test
    void anAgentThatAsksForWorkGetsACardWithAllItsLabelsThatIsNobodyElses() {
        List<String> labels = List.of("java", "bug");
        givenCard(assignedTo("beta").with(Field.LABELS, labels), Status.READY);
        givenCard(titled("One label").with(Field.LABELS, List.of("java")), Status.READY);
        CardId fitting = givenCard(titled("Both labels").with(Field.LABELS, labels), Status.READY);
        when(new ClaimNext("alpha", null, labels, null, null))
                .then(on(fitting, newClaim("alpha"), moved(Status.READY, Status.RUNNING)));
    }

    @Test
    void aBusyAgentThatAsksForWorkIsToldWhichCardItHolds() {
        CardId held = givenRunningCard(titled("Held"), "alpha");
        givenCard("Waiting", Status.READY);
        ClaimNext.Outcome outcome =
                when(new ClaimNext("alpha", null, List.of(), null, null)).thenNoEvents();
        assertThat(outcome.busy()).extracting(Hold::reason, Hold::cardId).containsExactly(OWNER_BUSY, held);
    }

    private void givenLimits(@Nullable Integer maxRunning, @Nullable Integer perOwner) {
        Orchestration limits = new Orchestration(null, null, null, null, null, maxRunning, perOwner, null);
        given(on(
                BoardId.DEFAULT,
                new BoardCreated(),
                new BoardConfigured(new BoardSettings(null, null, null, null, null, null, limits), Set.of())));
    }

    private static Fields assignedTo(String agent) {
        return titled("For " + agent).with(Field.AGENT_ID, agent);
    }

    private static PickToStart pick() {
        return new PickToStart(null, ADMIT_ALL, NODE, List.of(), List.of(), List.of());
    }

    private static ClaimToStart startByName(CardId id) {
        return new ClaimToStart(id, ADMIT_ALL, NODE);
    }

    private List<Refusal.Reason> holdsOf(CardId id) {
        return when(new Explain(id, ADMIT_ALL)).thenNoEvents().stream()
                .map(Hold::reason)
                .toList();
    }

    private StreamWrite<?> started(CardId id, String owner) {
        return on(id, newClaim(owner), new LaunchClaimed(), moved(Status.READY, Status.RUNNING));
    }
}
