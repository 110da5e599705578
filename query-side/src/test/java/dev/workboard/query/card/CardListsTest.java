package dev.workboard.query.card;

import static dev.workboard.testkit.CardCommands.titled;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.Json;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Claim;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.PlanEvent.CardEdited;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.dashboard.DashboardEvent.TabCreated;
import dev.workboard.domain.dashboard.Tab;
import dev.workboard.query.PreparedJson;
import dev.workboard.query.QueryFixture;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class CardListsTest extends QueryFixture {
    private static final BoardId OPS = new BoardId("ops");

    @Test
    void aListIsUnchangedUntilACardIsWritten() {
        CardId id = givenCard("Before", Status.TODO);
        Revision seen = revisionOf(list(null, null));
        given(onDashboard("agent:main:chat", new TabCreated(new Tab("main", "Main", Tab.Dock.RIGHT))));
        assertThat(list(null, seen)).isEqualTo(parsed(PreparedJson.unchanged(seen)));

        given(on(id, new CardEdited(titled("After"))));
        assertThat(each(list(null, seen).get("cards"), "title")).containsExactly("After");
    }

    @Test
    void aRevisionCountsOnlyForTheBoardThatItWasGivenFor() {
        givenCard("At home", Status.TODO);
        givenCard(titled("On ops").with(Field.BOARD_ID, OPS), Status.TODO);
        JsonNode ops = list(OPS, revisionOf(list(null, null)));
        assertThat(each(ops.get("cards"), "title")).containsExactly("On ops");
        assertThat(each(ops.get("boards"), "id")).containsExactly("default", "ops");
    }

    @Test
    void aListedClaimShowsNeitherItsTokenNorTheHash() {
        givenRunningCard(titled("Held"), "alpha");
        JsonNode list = list(null, null);
        assertThat(list.at("/cards/0/metadata/claim/token").asString()).isEqualTo(Claim.PLACEHOLDER);
        assertThat(list.toString()).doesNotContain(TOKEN, TOKEN_HASH.sha256());
    }

    private JsonNode list(@Nullable BoardId board, @Nullable Revision since) {
        return parsed(queries.list(board, since).join());
    }

    private static Revision revisionOf(JsonNode list) {
        return Json.MAPPER.treeToValue(list.get("revision"), Revision.class);
    }
}
