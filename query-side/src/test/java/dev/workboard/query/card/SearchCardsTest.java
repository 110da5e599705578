package dev.workboard.query.card;

import static dev.workboard.domain.Refusal.Reason.INVALID_PARAMETER;
import static dev.workboard.testkit.CardCommands.titled;
import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.PlanEvent.CardDeleted;
import dev.workboard.domain.card.PlanEvent.CardEdited;
import dev.workboard.domain.card.RecordEvent.CommentAdded;
import dev.workboard.domain.card.Records;
import dev.workboard.domain.card.Status;
import dev.workboard.query.QueryFixture;
import dev.workboard.testkit.StreamWrite;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SearchCardsTest extends QueryFixture {
    @Test
    void allWordsMustOccurButMayBeSpreadOverTheCardAndItsComments() {
        CardId both = givenCard("Login page", Status.TODO);
        given(on(both, new CommentAdded("c", "Fails in Safari")));
        givenCard("Login API", Status.TODO);
        assertThat(found("safari LOGIN")).containsExactly(both);
    }

    @Test
    void onlyAClosingStarIsSyntax() {
        CardId id = givenCard("Deployment or rollback", Status.TODO);
        assertThat(found("deploy")).isEmpty();
        assertThat(found("deploy*")).containsExactly(id);
        assertThat(found("\"deployment OR (rollback")).containsExactly(id);
        assertThat(found("deployment OR absent")).isEmpty();
        assertThat(found("***")).isEmpty();
    }

    @Test
    void aCommentIsFoundAfterItHasLeftTheCardsWindow() {
        CardId id = givenCard("Chatty", Status.TODO);
        given(IntStream.rangeClosed(0, 2 * Records.COMMENTS)
                .mapToObj(i -> on(id, new CommentAdded("c" + i, "remark" + i)))
                .toArray(StreamWrite<?>[]::new));
        assertThat(found("remark0")).containsExactly(id);
    }

    @Test
    void aSearchFindsTheSameBeforeAndAfterTheIndexHasCaughtUp() {
        String many = "a b c d e f g h ninth tenth";
        CardId early = givenCard("Deployment " + many, Status.TODO);
        CardId renamed = givenCard("Deployment", Status.TODO);
        awaitIndex();
        given(on(renamed, new CardEdited(titled("Rollback"))));
        CardId late = givenCard("Deployment " + many, Status.TODO);
        givenCard("a b c d e f g h ninth", Status.TODO);

        for (int time = 0; time < 2; time++) {
            assertThat(found("deployment")).containsExactly(early, late);
            assertThat(found("roll*")).containsExactly(renamed);
            assertThat(found(many)).containsExactly(early, late);
            awaitIndex();
        }
    }

    private void awaitIndex() {
        await().until(() ->
                answerTo(views -> views.sql().number("SELECT max(number) - indexed FROM search_parts, search_progress"))
                        == 0);
    }

    @Test
    void aLabelMatchesExactly() {
        CardId labelled = givenCard(titled("A").with(Field.LABELS, List.of("bug")), Status.TODO);
        givenCard(titled("A bug").with(Field.LABELS, List.of("bugfix")), Status.TODO);
        assertThat(answerTo(new SearchCards(null, "bug", null, first(10))).cards())
                .extracting(CardRow::id)
                .containsExactly(labelled);
    }

    @Test
    void aCursorGoesOnWhereItsPageEndedEvenIfThatCardIsGone() {
        CardId a = givenCard("Task", Status.TODO);
        CardId b = givenCard("Task", Status.TODO);
        CardId c = givenCard("Task", Status.DONE);
        SearchCards.Page page = answerTo(new SearchCards("task", null, null, first(2)));
        assertThat(page.cards()).extracting(CardRow::id).containsExactly(a, b);

        given(on(b, new CardDeleted()));
        assertThat(answerTo(new SearchCards("task", null, page.nextCursor(), first(2))))
                .isEqualTo(new SearchCards.Page(List.of(CardRow.of(store.card(c))), null));
    }

    @Test
    void aMadeUpCursorIsRefused() {
        assertThat(refusalOf(new SearchCards("task", null, "page-2", first(2)))).isEqualTo(INVALID_PARAMETER);
    }

    private List<CardId> found(String text) {
        return answerTo(new SearchCards(text, null, null, first(10))).cards().stream()
                .map(CardRow::id)
                .toList();
    }

    private static FindCards first(int limit) {
        return new FindCards(null, null, null, null, null, false, limit);
    }
}
