package dev.workboard.query.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.command.session.SessionFacts;
import dev.workboard.domain.Json;
import dev.workboard.domain.Values;
import dev.workboard.domain.board.BoardEvent.BoardCreated;
import dev.workboard.domain.board.BoardEvent.SessionPinned;
import dev.workboard.domain.board.BoardEvent.SessionsSpecSet;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.session.Session;
import dev.workboard.domain.session.SessionsSpec;
import dev.workboard.query.PreparedJson;
import dev.workboard.query.QueryFixture;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Each test begins with a Sessions board that has the default columns. */
class SessionBoardsTest extends QueryFixture {
    private static final BoardId BOARD = new BoardId("team");
    private static final String CHAT = "agent:main:chat";

    @BeforeEach
    void givenASessionsBoard() {
        given(on(BOARD, new BoardCreated(), new SessionsSpecSet(SessionsSpec.DEFAULT)));
    }

    @Test
    void aSessionStandsInTheFirstColumnWhoseRuleMatches() {
        givenSessions(run(CHAT, Session.Run.IDLE));
        assertThat(columns()).containsExactly("done");
        givenSessions(run(CHAT, Session.Run.ACTIVE));
        assertThat(columns()).containsExactly("working");
        givenSessions(SessionFacts.ofDigest(CHAT, new Session.Digest("waiting-on-user", null, null)));
        assertThat(columns()).containsExactly("needs-input");
    }

    @Test
    void aPinOutranksTheRulesWhileItsColumnExists() {
        givenSessions(run(CHAT, Session.Run.ACTIVE));
        given(on(BOARD, new SessionPinned(CHAT, "merged")));
        assertThat(columns()).containsExactly("merged");

        given(on(
                BOARD,
                new SessionsSpecSet(new SessionsSpec(
                        Values.without(
                                SessionsSpec.DEFAULT.columns(),
                                column -> column.id().equals("merged")),
                        null,
                        null))));
        assertThat(columns()).containsExactly("working");
    }

    @Test
    void theLatestSessionComesFirstAndHomeAndAutomationStayOff() {
        givenSessions(
                run(CHAT, Session.Run.IDLE),
                run("agent:main:main", Session.Run.IDLE),
                run("agent:main:cron:nightly", Session.Run.IDLE));
        givenTimePasses(Duration.ofSeconds(1));
        givenSessions(run("agent:main:later", Session.Run.IDLE));
        assertThat(each(read(null).get("sessions"), "key")).containsExactly("agent:main:later", CHAT);
    }

    @Test
    void aSessionThatAgesOutChangesTheRevisionThoughNothingWasWritten() {
        givenSessions(run(CHAT, Session.Run.IDLE));
        SessionsRevision seen = Json.MAPPER.treeToValue(read(null).get("revision"), SessionsRevision.class);
        givenTimePasses(Duration.ofDays(3));
        assertThat(read(seen)).isEqualTo(parsed(PreparedJson.unchanged(seen)));

        givenTimePasses(Duration.ofMillis(1));
        assertThat(each(read(seen).get("sessions"), "key")).isEmpty();
    }

    private SessionFacts run(String key, Session.Run state) {
        return SessionFacts.ofRun(key, null, "run-1", state, now());
    }

    private List<String> columns() {
        return each(read(null).get("sessions"), "columnId");
    }

    private JsonNode read(@Nullable SessionsRevision since) {
        return parsed(queries.sessions(BOARD, PeopleView.EVERYONE, since).join());
    }
}
