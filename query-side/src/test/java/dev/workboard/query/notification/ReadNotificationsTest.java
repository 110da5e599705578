package dev.workboard.query.notification;

import static dev.workboard.domain.Refusal.Reason.SUBSCRIPTION_NOT_FOUND;
import static dev.workboard.testkit.CardCommands.titled;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Notification;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.card.WorkEvent.CardCompleted;
import dev.workboard.domain.card.WorkEvent.RetriesExhausted;
import dev.workboard.domain.notification.Cursor;
import dev.workboard.domain.notification.Interest;
import dev.workboard.domain.notification.SubscriptionEvent.CursorAdvanced;
import dev.workboard.domain.notification.SubscriptionEvent.Subscribed;
import dev.workboard.domain.notification.SubscriptionEvent.Unsubscribed;
import dev.workboard.query.QueryFixture;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReadNotificationsTest extends QueryFixture {
    private static final String SUBSCRIPTION = "pager";
    private static final ReadNotifications UNREAD = new ReadNotifications(SUBSCRIPTION, null, null, 10);

    private long sequence;

    @Test
    void aSubscriptionSeesEarlierNewsAndThenOnlyWhatFollowsItsCursor() {
        given(
                on(givenCard("A", Status.DONE), completed("first")),
                on(givenCard("B", Status.DONE), completed("second")));
        givenInterest(new Interest(BoardId.DEFAULT, null, null, null, "all", null));
        List<ReadNotifications.News> all = answerTo(UNREAD).events();
        assertThat(all).extracting(news -> news.notification().id()).containsExactly("first", "second");
        assertThat(all).extracting(ReadNotifications.News::cardTitle).containsExactly("A", "B");
        assertThat(answerTo(UNREAD).hasMore()).isNull();
        assertThat(answerTo(new ReadNotifications(SUBSCRIPTION, null, null, 1)).hasMore())
                .isTrue();

        given(onSubscription(
                SUBSCRIPTION, new CursorAdvanced(Cursor.at(all.get(0).notification()))));
        assertThat(answerTo(UNREAD).events()).containsExactly(all.get(1));
    }

    @Test
    void aSubscriptionToACardOutranksItsBoard() {
        CardId elsewhere = givenCard(titled("A").with(Field.BOARD_ID, new BoardId("ops")), Status.DONE);
        given(on(elsewhere, completed("wanted")), on(givenCard("B", Status.DONE), completed("other")));
        givenInterest(new Interest(BoardId.DEFAULT, elsewhere, null, null, null, null));
        assertThat(answerTo(UNREAD).events())
                .extracting(news -> news.notification().id())
                .containsExactly("wanted");
    }

    @Test
    void aSubscriptionCanBeNarrowedToASessionAndToKinds() {
        CardId linked = givenCard(titled("A").with(Field.SESSION_KEY, "chat"), Status.BLOCKED);
        given(
                on(linked, completed("another kind")),
                on(linked, new RetriesExhausted(slot("wanted"))),
                on(givenCard("B", Status.BLOCKED), new RetriesExhausted(slot("another session"))));
        givenInterest(new Interest(BoardId.DEFAULT, null, "chat", null, null, List.of(Notification.Kind.FAILED)));
        assertThat(answerTo(UNREAD).events())
                .extracting(news -> news.notification().id())
                .containsExactly("wanted");
    }

    @Test
    void aDeletedSubscriptionIsRefused() {
        givenInterest(new Interest(BoardId.DEFAULT, null, null, null, "all", null));
        given(onSubscription(SUBSCRIPTION, new Unsubscribed()));
        assertThat(refusalOf(UNREAD)).isEqualTo(SUBSCRIPTION_NOT_FOUND);
    }

    private void givenInterest(Interest interest) {
        given(onSubscription(SUBSCRIPTION, new Subscribed(interest)));
    }

    private CardCompleted completed(String id) {
        return new CardCompleted(null, slot(id));
    }

    private Notification.Identity slot(String id) {
        return new Notification.Identity(id, now() * Notification.SEQUENCES_PER_MILLISECOND + sequence++);
    }
}
