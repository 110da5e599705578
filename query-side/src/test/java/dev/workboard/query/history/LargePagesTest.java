package dev.workboard.query.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.RecordEvent.CommentAdded;
import dev.workboard.domain.card.Status;
import dev.workboard.query.JsonSpool;
import dev.workboard.query.PreparedJson;
import dev.workboard.query.QueryFixture;
import dev.workboard.query.card.ReadCard;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LargePagesTest extends QueryFixture {
    private static final String LARGE = " ".repeat(1 << 20);

    private void givenCommentsInOneCall(CardId id, int count, String body) {
        store.run(call -> {
            IntStream.range(0, count)
                    .forEach(i -> call.write(Card.STREAM, id.value(), List.of(new CommentAdded("c" + i, body))));
            return true;
        });
    }

    @Test
    void commentsArePagedFromTheLatestBackToTheFirst() {
        CardId id = givenCard("A", Status.TODO);
        givenCommentsInOneCall(id, 240, "Hello");
        List<String> seen = new ArrayList<>();
        String before = null;
        do {
            CardComments.Page page = answerTo(new CardComments(id, before, 60, PointInTime.NOW));
            assertThat(page.comments()).hasSize(60).allMatch(each -> each.author() != null);
            seen.addAll(
                    0, page.comments().stream().map(each -> each.comment().id()).toList());
            assertThat(page.hasMore()).isEqualTo(seen.size() < 240);
            before = page.nextBefore();
        } while (before != null);
        assertThat(seen)
                .isEqualTo(IntStream.range(0, 240).mapToObj(i -> "c" + i).toList());
        assertThat(refusalOf(new CardComments(id, "unknown", 60, PointInTime.NOW)))
                .isEqualTo(Refusal.invalid("before", "").reason());
    }

    @Test
    void aCallLargerThanABatchIsShownWholeAndItsPagesEndEarlyAndSaySo() {
        CardId id = givenCard("A", Status.TODO);
        givenCommentsInOneCall(id, 9, LARGE);
        assertThat(answerTo(new ReadCard(id)).records().comments().size()).isEqualTo(9);

        CardHistory.Page history = answerTo(new CardHistory(id, 0, 50, false));
        assertThat(history.events().size()).isEqualTo(3);
        assertThat(history.hasMore()).isTrue();

        ReadEvents.Page feed =
                answerTo(new ReadEvents(0, 50, null, null, null, null, List.of(), null, null, CardFilter.NONE));
        assertThat(feed.events().size()).isEqualTo(3);
        assertThat(feed.hasMore()).isTrue();
        assertThat(feed.position()).isEqualTo(3);
    }

    @Test
    void aTextLargerThanTheHeapsShareGoesThroughAFileUnchanged() {
        String piece = "\"Quoted\" \\ — 😀\n".repeat(JsonSpool.HEAP_BYTES / 30);
        PreparedJson answer = PreparedJson.text(
                "text", text -> new PrintWriter(text).append(piece).append(piece));
        assertThat(answer.content().isDirect()).isTrue();
        assertThat(parsed(answer).get("text").asString().equals(piece + piece)).isTrue();
    }
}
