package dev.workboard.command.card;

import static dev.workboard.command.Desk.*;
import static dev.workboard.domain.Refusal.Reason.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.command.DeskTest;
import dev.workboard.command.dispatch.DataPass;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Claim;
import dev.workboard.domain.card.Execution;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Notification;
import dev.workboard.domain.card.RecentEvent;
import dev.workboard.domain.card.Records;
import dev.workboard.domain.card.Status;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ClaimsTest extends DeskTest {
    private static final Duration TTL = Claim.DEFAULT_TTL;
    private static final Duration INSTANT = Duration.ofMillis(1);

    @Test
    void aCardLivesFromCreationToDeletion() {
        CardId id = desk.create("Fix the login page");
        assertThat(desk.eventsOf(claim(id, "alpha"))).containsExactly("CardClaimed", "CardMoved");
        assertThat(desk.eventsOf(new RenewClaim(id, "alpha", null, "half way")))
                .containsExactly("ClaimRenewed", "CommentAdded");
        assertThat(desk.eventsOf(complete(id))).containsExactly("CardMoved", "CardCompleted");
        assertThat(desk.card(id).events())
                .extracting(RecentEvent::kind)
                .containsExactly(
                        RecentEvent.Kind.CREATED,
                        RecentEvent.Kind.MOVED,
                        RecentEvent.Kind.HEARTBEAT,
                        RecentEvent.Kind.MOVED);
        assertThat(desk.eventsOf(new DeleteCard(Target.of(id)))).containsExactly("CardDeleted");
        assertThat(desk.refusal(claim(id, "alpha"))).isEqualTo(CARD_NOT_FOUND);
    }

    @Test
    void aRunningCardKeepsItsClaimThroughTheGracePeriod() {
        CardId id = desk.create("Held");
        desk.run(claim(id, "alpha"));
        desk.pass(TTL.plus(Claim.GRACE));
        assertThat(desk.refusal(claim(id, "beta"))).isEqualTo(CLAIMED);
        assertThat(desk.eventsOf(new DataPass(null))).isEmpty();
        desk.pass(INSTANT);
        assertThat(desk.run(claim(id, "beta")).card().failureCount()).isZero();
    }

    @Test
    void anyOtherCardLosesItsClaimAtExpiry() {
        CardId id = desk.create(titled("In review"), Status.REVIEW);
        desk.run(claim(id, "alpha"));
        desk.pass(TTL.minus(INSTANT));
        assertThat(desk.refusal(claim(id, "beta"))).isEqualTo(CLAIMED);
        desk.pass(INSTANT);
        assertThat(desk.run(claim(id, "beta")).card().owner()).isEqualTo("beta");
    }

    @Test
    void aHeartbeatRenewsForTheOriginalLength() {
        CardId id = desk.create("Long");
        desk.run(new ClaimCard(id, "alpha", 60L, null));
        for (int i = 0; i < 3; i++) {
            desk.pass(Duration.ofSeconds(50));
            assertThat(desk.run(new RenewClaim(id, null, null, null)).claim().expiresAt())
                    .isEqualTo(desk.now() + 60_000);
        }
    }

    @Test
    void anOwnerIsBusyUntilTheClaimLapses() {
        desk.run(claim(desk.create("First"), "alpha"));
        CardId second = desk.create(titled("Second").with(Field.BOARD_ID, new BoardId("other")), Status.TODO);
        desk.pass(TTL.plus(Claim.GRACE));
        assertThat(desk.refusal(claim(second, "alpha"))).isEqualTo(OWNER_BUSY);
        desk.pass(INSTANT);
        assertThat(desk.run(claim(second, "alpha")).card().status()).isEqualTo(Status.RUNNING);
    }

    @Test
    void theDataPassFailsALapsedRunOnce() {
        CardId id = desk.create("Lost");
        desk.run(claim(id, "alpha"));
        desk.pass(TTL.plus(Claim.GRACE).plus(INSTANT));
        assertThat(desk.eventsOf(new DataPass(null))).containsExactly("CardMoved", "CardFailed");
        assertThat(desk.eventsOf(new DataPass(null))).isEmpty();
        assertThat(desk.card(id).failureCount()).isOne();
    }

    @Test
    void aRefusedClaimKeepsNoSettling() {
        CardId parent = desk.create("Parent");
        CardId child = desk.create("Child", parent);
        desk.run(complete(parent));
        desk.run(claim(desk.create("Other"), "alpha"));
        assertThat(desk.refusal(claim(child, "alpha"))).isEqualTo(OWNER_BUSY);
        assertThat(desk.card(child).status()).isEqualTo(Status.TODO);
    }

    @Test
    void thePlaceholderCannotBeChosenAsAToken() {
        assertThat(desk.refusal(new ClaimCard(desk.create("A"), "alpha", null, Claim.PLACEHOLDER)))
                .isEqualTo(RESERVED_TOKEN);
    }

    @Test
    void aLongBlockReasonIsCutOnlyInTheAttempt() {
        Execution running = new Execution(
                "e", Execution.Mode.AUTONOMOUS, Execution.State.RUNNING, 1, 1, null, null, null, "r".repeat(500));
        CardId id = desk.run(new CreateCard(
                        new CardPatch(titled("A"), null, null, null, new Change<>(running), MetadataPatch.NONE),
                        List.of()))
                .id();
        Records records =
                desk.run(new BlockCard(Target.of(id), "x".repeat(2000))).records();
        assertThat(records.attempts().get(0).error()).hasSize(800).endsWith("…");
        assertThat(records.comments().get(0).body()).hasSize(2000);
    }

    @Test
    void notificationsStayInOrderWhenTheClockGoesBack() {
        Notification first =
                desk.run(complete(desk.create("A"))).records().notifications().get(0);
        desk.pass(Duration.ofHours(-1));
        Notification second =
                desk.run(complete(desk.create("B"))).records().notifications().get(0);
        assertThat(second.sequence()).isGreaterThan(first.sequence());
        assertThat(second.createdAt()).isGreaterThanOrEqualTo(first.createdAt());
    }

    @Test
    void aLapsedClaimIsNoClaimToStrangersAndItsHolderMayStillFinish() {
        CardId id = desk.create("Late");
        desk.run(claim(id, "alpha"));
        desk.pass(TTL.plus(Claim.GRACE).plus(INSTANT));
        assertThat(desk.refusal(new RenewClaim(id, "beta", null, null))).isEqualTo(NOT_CLAIMED);
        Target asHolder = new Target(id, new ClaimScope(ClaimScope.Rule.CLAIM_REQUIRED, "alpha", null), null);
        assertThat(desk.run(new CompleteCard(asHolder, null, null, null, List.of(), null))
                        .status())
                .isEqualTo(Status.DONE);
    }
}
