package dev.workboard.command.card;

import static dev.workboard.domain.Refusal.Reason.ARCHIVED;
import static dev.workboard.domain.Refusal.Reason.CARD_NOT_FOUND;
import static dev.workboard.domain.Refusal.Reason.CLAIMED;
import static dev.workboard.domain.Refusal.Reason.NOT_CLAIMED;
import static dev.workboard.domain.Refusal.Reason.OWNER_BUSY;
import static dev.workboard.domain.Refusal.Reason.RESERVED_TOKEN;
import static dev.workboard.domain.Refusal.Reason.WRONG_TOKEN;
import static dev.workboard.testkit.CardCommands.claim;
import static dev.workboard.testkit.CardCommands.complete;
import static dev.workboard.testkit.CardCommands.move;
import static dev.workboard.testkit.CardCommands.titled;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.command.dispatch.DataPass;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Claim;
import dev.workboard.domain.card.Execution;
import dev.workboard.domain.card.FailureCause;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.Notification;
import dev.workboard.domain.card.PlanEvent.CardArchived;
import dev.workboard.domain.card.PlanEvent.CardCreated;
import dev.workboard.domain.card.PlanEvent.CardDeleted;
import dev.workboard.domain.card.Priority;
import dev.workboard.domain.card.RecentEvent;
import dev.workboard.domain.card.RecordEvent.CommentAdded;
import dev.workboard.domain.card.Records;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.card.WorkEvent.CardCompleted;
import dev.workboard.domain.card.WorkEvent.CardFailed;
import dev.workboard.domain.card.WorkEvent.ClaimRenewed;
import dev.workboard.domain.card.WorkEvent.ExecutionRecorded;
import dev.workboard.domain.card.WorkEvent.WorkFinished;
import dev.workboard.testkit.RuleFixture;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ClaimsTest extends RuleFixture {
    private static final Duration TTL = Claim.DEFAULT_TTL;
    private static final Duration INSTANT = Duration.ofMillis(1);

    @Test
    void aCardLivesFromCreationToDeletion() {
        Fields fields = titled("Fix the login page");
        CardId id = when(new CreateCard(CardPatch.of(fields), List.of()))
                .then(on(
                        new CardId(newId(0)),
                        new CardCreated(1, Status.TODO, 1000, fields.with(Field.PRIORITY, Priority.NORMAL))))
                .id();
        when(claim(id, "alpha")).then(on(id, newClaim("alpha"), moved(Status.TODO, Status.RUNNING)));
        when(new RenewClaim(id, "alpha", null, "half way"))
                .then(on(id, new ClaimRenewed(now() + TTL.toMillis()), new CommentAdded(newId(0), "half way")));
        Card done = when(complete(id))
                .then(on(id, moved(Status.RUNNING, Status.DONE), new CardCompleted(null, newNotification(0))));
        assertThat(done.events())
                .extracting(RecentEvent::kind)
                .containsExactly(
                        RecentEvent.Kind.CREATED,
                        RecentEvent.Kind.MOVED,
                        RecentEvent.Kind.HEARTBEAT,
                        RecentEvent.Kind.MOVED);
        when(new DeleteCard(Target.of(id))).then(on(id, new CardDeleted()));
        when(claim(id, "alpha")).thenRefused(CARD_NOT_FOUND);
    }

    @Test
    void aRunningCardKeepsItsClaimThroughTheGracePeriod() {
        CardId id = givenRunningCard(titled("Held"), "alpha");
        givenTimePasses(TTL.plus(Claim.GRACE));
        when(claim(id, "beta")).thenRefused(CLAIMED);
        when(new DataPass(null)).thenNoEvents();

        givenTimePasses(INSTANT);
        Card taken = when(claim(id, "beta")).then(on(id, newClaim("beta"))).card();
        assertThat(taken.failureCount()).isZero();
    }

    @Test
    void anyOtherCardLosesItsClaimAtExpiry() {
        CardId id = givenCard("In review", Status.REVIEW);
        givenClaim(id, "alpha");
        givenTimePasses(TTL.minus(INSTANT));
        when(claim(id, "beta")).thenRefused(CLAIMED);

        givenTimePasses(INSTANT);
        Card taken = when(claim(id, "beta")).then(on(id, newClaim("beta"))).card();
        assertThat(taken.owner()).isEqualTo("beta");
    }

    @Test
    void aHeartbeatRenewsForTheOriginalLength() {
        CardId id = givenCard("Long", Status.TODO);
        store.run(new ClaimCard(id, "alpha", 60L, null));
        for (int i = 0; i < 3; i++) {
            givenTimePasses(Duration.ofSeconds(50));
            Card renewed = when(new RenewClaim(id, null, null, null)).then(on(id, new ClaimRenewed(now() + 60_000)));
            assertThat(renewed.claim().expiresAt()).isEqualTo(now() + 60_000);
        }
    }

    @Test
    void anotherAgentNeedsTheClaimsToken() {
        CardId id = givenRunningCard(titled("Held"), "alpha");
        when(new RenewClaim(id, "beta", null, null)).thenRefused(CLAIMED);
        when(new RenewClaim(id, "beta", TOKEN, null)).then(on(id, new ClaimRenewed(now() + TTL.toMillis())));
    }

    @Test
    void aWrongTokenIsRefusedEvenToTheOwner() {
        CardId id = givenRunningCard(titled("Held"), "alpha");
        when(new RenewClaim(id, "alpha", "an-older-token", null)).thenRefused(WRONG_TOKEN);
    }

    @Test
    void anOwnerIsBusyUntilTheClaimLapses() {
        givenRunningCard(titled("First"), "alpha");
        CardId second = givenCard(titled("Second").with(Field.BOARD_ID, new BoardId("other")), Status.TODO);
        givenTimePasses(TTL.plus(Claim.GRACE));
        when(claim(second, "alpha")).thenRefused(OWNER_BUSY);

        givenTimePasses(INSTANT);
        when(claim(second, "alpha")).then(on(second, newClaim("alpha"), moved(Status.TODO, Status.RUNNING)));
    }

    @Test
    void anArchivedCardCannotBeClaimed() {
        CardId id = givenCard("Shelved", Status.READY);
        given(on(id, new CardArchived(null)));
        when(claim(id, "alpha")).thenRefused(ARCHIVED);
    }

    @Test
    void aRefusedClaimKeepsNoSettling() {
        CardId child = givenCard("Child", Status.TODO);
        givenDependency(givenCard("Parent", Status.DONE), child);
        givenRunningCard(titled("Other"), "alpha");
        when(claim(child, "alpha")).thenRefused(OWNER_BUSY);
        assertThat(store.card(child).status()).isEqualTo(Status.TODO);
    }

    @Test
    void thePlaceholderCannotBeChosenAsAToken() {
        when(new ClaimCard(givenCard("A", Status.TODO), "alpha", null, Claim.PLACEHOLDER))
                .thenRefused(RESERVED_TOKEN);
    }

    @Test
    void aLongBlockReasonIsCutOnlyInTheAttempt() {
        CardId id = givenCard("A", Status.TODO);
        given(on(
                id,
                new ExecutionRecorded(new Execution(
                        "e",
                        Execution.Mode.AUTONOMOUS,
                        Execution.State.RUNNING,
                        1,
                        1,
                        null,
                        null,
                        null,
                        "r".repeat(500)))));
        String why = "x".repeat(2000);
        Records records = when(new BlockCard(Target.of(id), why))
                .then(on(
                        id,
                        moved(Status.TODO, Status.BLOCKED),
                        new CardFailed(FailureCause.BLOCKED, why, newId(0), newNotification(1))))
                .records();
        assertThat(records.attempts().get(0).error()).hasSize(800).endsWith("…");
        assertThat(records.comments().get(0).body()).hasSize(2000);
    }

    @Test
    void notificationsStayInOrderWhenTheClockGoesBack() {
        Notification first = store.run(complete(givenCard("A", Status.TODO)))
                .records()
                .notifications()
                .get(0);
        givenTimePasses(Duration.ofHours(-1));
        CardId id = givenCard("B", Status.TODO);
        Card done = when(complete(id))
                .then(on(
                        id,
                        moved(Status.TODO, Status.DONE),
                        new CardCompleted(null, new Notification.Identity(newId(0), first.sequence() + 1))));
        assertThat(done.records().notifications().get(0).createdAt()).isGreaterThanOrEqualTo(first.createdAt());
    }

    @Test
    void aLapsedClaimIsNoClaimToStrangersAndItsHolderMayStillFinish() {
        CardId id = givenRunningCard(titled("Late"), "alpha");
        givenTimePasses(TTL.plus(Claim.GRACE).plus(INSTANT));
        when(new RenewClaim(id, "beta", null, null)).thenRefused(NOT_CLAIMED);

        Target asHolder = new Target(id, new ClaimScope(ClaimScope.Rule.CLAIM_REQUIRED, "alpha", null), null);
        when(new CompleteCard(asHolder, null, null, null, List.of(), null, null))
                .then(on(id, moved(Status.RUNNING, Status.DONE), new CardCompleted(null, newNotification(0))));
    }

    @Test
    void movingAClaimedCardToDoneEndsItsWork() {
        CardId id = givenRunningCard(titled("Held"), "alpha");
        when(move(id, Status.DONE)).then(on(id, moved(Status.RUNNING, Status.DONE), new WorkFinished()));
    }
}
