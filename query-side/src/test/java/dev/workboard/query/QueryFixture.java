package dev.workboard.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.workboard.concurrent.Scheduler;
import dev.workboard.domain.Json;
import dev.workboard.domain.Refusal;
import dev.workboard.projection.Views;
import dev.workboard.query.bus.Queries;
import dev.workboard.testkit.GivenEvents;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import tools.jackson.databind.JsonNode;

/**
 * The fixture for a query: given events, then its answer or its refusal.
 *
 * <pre>{@code
 * CardId card = givenCard("Fix the login page", Status.TODO);
 * assertThat(answerTo(new ResolveId(card.value().substring(0, 8)))).isEqualTo(card);
 * }</pre>
 *
 * <p>The events reach the query as they do in the server: through the log, the projectors and the views file.
 */
public abstract class QueryFixture extends GivenEvents {
    private Views views;
    protected Queries queries;

    @BeforeEach
    void openViews() {
        views = new Views(folder.resolve("views.sqlite"), store.log, new Scheduler());
        views.start();
        queries = new Queries(views, store.log, store.clock());
    }

    @AfterEach
    void closeViews() {
        queries.close();
        views.close();
    }

    protected final <T> T answerTo(Query<T> query) {
        return queries.ask(query).join();
    }

    protected final Refusal.Reason refusalOf(Query<?> query) {
        Throwable failure = catchThrowable(() -> answerTo(query));
        assertThat(failure).as("the outcome of %s", query).hasCauseInstanceOf(Refusal.class);
        return ((Refusal) failure.getCause()).reason();
    }

    protected static JsonNode parsed(PreparedJson answer) {
        return Json.MAPPER.readTree(answer.bytes());
    }

    /** One text property of each object in a list. */
    protected static List<String> each(JsonNode list, String property) {
        return list.valueStream().map(item -> item.path(property).asString()).toList();
    }
}
