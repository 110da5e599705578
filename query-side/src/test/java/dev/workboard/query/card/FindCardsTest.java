package dev.workboard.query.card;

import static dev.workboard.domain.Refusal.Reason.AMBIGUOUS_ID;
import static dev.workboard.domain.Refusal.Reason.ATTACHMENT_NOT_FOUND;
import static dev.workboard.domain.Refusal.Reason.CARD_NOT_FOUND;
import static dev.workboard.domain.Refusal.Reason.CONTENT_GONE;
import static dev.workboard.testkit.CardCommands.titled;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Attachment;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.PlanEvent.CardArchived;
import dev.workboard.domain.card.PlanEvent.CardCreated;
import dev.workboard.domain.card.PlanEvent.CardDeleted;
import dev.workboard.domain.card.PlanEvent.CardMoved;
import dev.workboard.domain.card.RecordEvent.AttachmentAdded;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.card.WorkEvent.ClaimRenewed;
import dev.workboard.query.QueryFixture;
import dev.workboard.testkit.StreamWrite;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FindCardsTest extends QueryFixture {
    private static final BoardId OPS = new BoardId("ops");

    @Test
    void cardsComeByStatusThenByPosition() {
        CardId done = givenCard("Done", Status.DONE);
        CardId first = givenCard("First", Status.TODO);
        CardId raised = givenCard("Raised", Status.TODO);
        CardId triage = givenCard("Triage", Status.TRIAGE);
        given(on(raised, new CardMoved(Status.TODO, Status.TODO, 1L)));
        assertThat(answerTo(new FindCards(null, null, null, null, null, false, 10)))
                .extracting(CardRow::id)
                .containsExactly(triage, raised, first, done);
    }

    @Test
    void everyFilterMustMatchAndArchivedCardsComeOnlyIfAskedFor() {
        Fields wanted = titled("A")
                .with(Field.BOARD_ID, OPS)
                .with(Field.AGENT_ID, "alpha")
                .with(Field.TENANT, "acme");
        CardId match = givenCard(wanted, Status.READY);
        CardId archived = givenCard(wanted, Status.READY);
        given(on(archived, new CardArchived(null)));
        givenCard(wanted, Status.TODO);
        Stream.of(Field.BOARD_ID, Field.AGENT_ID, Field.TENANT)
                .forEach(field -> givenCard(wanted.without(field), Status.READY));

        assertThat(answerTo(new FindCards(OPS, Status.READY, "alpha", "acme", null, false, 10)))
                .extracting(CardRow::id)
                .containsExactly(match);
        assertThat(answerTo(new FindCards(OPS, Status.READY, "alpha", "acme", null, true, 10)))
                .extracting(CardRow::id)
                .containsExactly(match, archived);
    }

    @Test
    void aPrefixMustLeadToOneCard() {
        given(created("ab-1", 1), created("ab-2", 2), created("cd-1", 3));
        assertThat(answerTo(new ResolveCard("cd")).id()).isEqualTo(new CardId("cd-1"));
        assertThat(refusalOf(new ResolveCard("ab"))).isEqualTo(AMBIGUOUS_ID);
        assertThat(refusalOf(new ResolveCard("b"))).isEqualTo(CARD_NOT_FOUND);
    }

    @Test
    void aDeletedCardsIdStillResolvesForItsHistory() {
        given(created("ab-1", 1), on(new CardId("ab-1"), new CardDeleted()));
        assertThat(answerTo(new ResolveId("ab"))).isEqualTo(new CardId("ab-1"));
        assertThat(refusalOf(new ResolveCard("ab"))).isEqualTo(CARD_NOT_FOUND);
    }

    @Test
    void aFindingAppearsWithTimeAloneAndGoesWithAHeartbeat() {
        CardId id = givenRunningCard(titled("Quiet"), "alpha");
        ReadFindings findings = new ReadFindings(null, null, List.of(), null);
        givenTimePasses(Duration.ofMinutes(20));
        assertThat(parsed(answerTo(findings)).get("findings")).isEmpty();

        givenTimePasses(Duration.ofMillis(1));
        assertThat(each(parsed(answerTo(findings)).get("findings").get(id.value()), "kind"))
                .containsExactly("running_without_heartbeat");

        given(on(id, new ClaimRenewed(now() + 60_000)));
        assertThat(parsed(answerTo(findings)).get("findings")).isEmpty();
    }

    @Test
    void anAttachmentThatWasImportedWithoutItsBytesIsToldFromAnUnknownOne() {
        CardId id = givenCard("A", Status.TODO);
        given(on(id, new AttachmentAdded(new Attachment("file", id, now(), "a.txt", 1, null, null, null))));
        assertThat(refusalOf(new ReadAttachment("file"))).isEqualTo(CONTENT_GONE);
        assertThat(refusalOf(new ReadAttachment("other"))).isEqualTo(ATTACHMENT_NOT_FOUND);
    }

    private static StreamWrite<?> created(String id, long number) {
        return on(new CardId(id), new CardCreated(number, Status.TODO, number, titled(id)));
    }
}
