package dev.workboard.protocol.session;

import static dev.workboard.protocol.param.Signature.needing;
import static dev.workboard.protocol.param.Signature.taking;
import static dev.workboard.protocol.session.SpecParams.COLUMNS;
import static dev.workboard.protocol.session.SpecParams.SCOPE;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.workboard.command.board.IfBoardUnchanged;
import dev.workboard.command.card.ValuePatch;
import dev.workboard.command.session.PinSession;
import dev.workboard.command.session.UnpinSession;
import dev.workboard.command.session.UpdateSessionsBoard;
import dev.workboard.domain.board.Board;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.session.SessionKey;
import dev.workboard.protocol.catalog.Answer;
import dev.workboard.protocol.catalog.CommonParams;
import dev.workboard.protocol.catalog.Declarations;
import dev.workboard.protocol.catalog.Invocation;
import dev.workboard.protocol.param.Args;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import dev.workboard.query.PreparedJson;
import dev.workboard.query.session.FindOnlySessionsBoard;
import dev.workboard.query.session.PeopleView;
import dev.workboard.query.session.SessionBoards;
import dev.workboard.query.session.SessionRow;
import dev.workboard.query.session.SessionsRevision;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** The operations that read and configure Sessions boards, and pin sessions on them. */
public final class SessionsBoardOperations {
    private static final Param<BoardId> BOARD_ID =
            CommonParams.boardId("boardId", "A tool may leave it out while there is only one Sessions board.");
    private static final Param<String> AGENT_SESSION_KEY = Params.text("agentSessionKey", SessionKey.LIMIT, "");
    private static final Param<Args> PATCH = Params.object(
                    "patch", taking(COLUMNS, SCOPE, AGENT_SESSION_KEY), "Each part replaces the old one whole.")
            .map(Args::strictly);
    private static final Param<String> SESSION_KEY =
            Params.text("sessionKey", SessionKey.LIMIT, "").map(SessionKey::canonical);
    private static final Param<String> COLUMN_ID = Params.text("columnId", 48, "");

    private static final Param<Boolean> INVOLVING_ME = Params.flag("involvingMe", "");
    private static final Param<String> INVOLVING = Params.text("involvingProfileId", Params.LONG_TEXT, "");
    private static final Param<Boolean> INCLUDE_PEOPLE = Params.flag("includePeople", "");
    private static final Param<Args> VIEW = Params.object(
                    "view", taking(INVOLVING_ME, INVOLVING, INCLUDE_PEOPLE), "Filters by people, for this read only.")
            .map(Args::strictly);
    private static final Param<SessionsRevision> SINCE_REVISION = Params.revision(SessionsRevision.class);

    private SessionsBoardOperations() {}

    public static void declare(Declarations<?> all) {
        all.read(needing(BOARD_ID).and(VIEW, SINCE_REVISION), SessionsBoardOperations::read)
                .answering(Answer.of(SessionBoards.Rest.class)
                        .and("sessions", SessionRow.class, Answer.Form.LIST)
                        .or(Answer.of(PreparedJson.Unchanged.class)))
                .method(
                        "sessionsBoard.read",
                        "`{board, columns, sessions, revision, people?, warning?}`; or `{unchanged: true, revision}`.")
                .taking(taking(BOARD_ID))
                .tool(
                        "sessions_board_read",
                        "Read a Sessions board: its columns with their rules, and which column each agent session is in. Do this before you change one.");
        all.write(needing(BOARD_ID, PATCH).and(CommonParams.EXPECTED_BOARD), SessionsBoardOperations::update)
                .answering(Answer.with("board", Board.class))
                .method("sessionsBoard.update", "`{board}`.")
                .taking(taking(BOARD_ID, COLUMNS, SCOPE))
                .destructive()
                .tool(
                        "sessions_board_update",
                        "Change a Sessions board's columns, rules or scope. Columns replaces the whole list, so send those that stay too, with their ids.");
        all.write(needing(BOARD_ID, SESSION_KEY, COLUMN_ID), SessionsBoardOperations::move)
                .answering(Answer.of(SessionBoards.Rest.class).and("sessions", SessionRow.class, Answer.Form.LIST))
                .method("sessionsBoard.move", "Pins a session in a column, and answers as `read` does.")
                .taking(needing(SESSION_KEY, COLUMN_ID).and(BOARD_ID))
                .tool(
                        "sessions_board_move",
                        "Pin one session in a column, where it stays whatever the rules say. To move a whole kind of session, change the rules instead.");
        all.write(
                        needing(BOARD_ID, SESSION_KEY),
                        call -> call.send("board", new UnpinSession(call.require(BOARD_ID), call.require(SESSION_KEY))))
                .answering(Answer.with("board", Board.class))
                .method("sessionsBoard.unpin", "`{board}`. Removes a session's pin, so that the rules place it again.");
    }

    private static CompletableFuture<BoardId> board(Invocation call) {
        return call.byAgent() && call.get(BOARD_ID) == null
                ? call.ask(new FindOnlySessionsBoard())
                : completedFuture(call.require(BOARD_ID));
    }

    private static CompletableFuture<?> read(Invocation call) {
        Args given = call.get(VIEW);
        PeopleView view = given == null
                ? PeopleView.EVERYONE
                : new PeopleView(
                        Stream.of(
                                        given.get(INVOLVING),
                                        given.get(INVOLVING_ME, false)
                                                ? call.caller().actor().id()
                                                : null)
                                .filter(Objects::nonNull)
                                .distinct()
                                .toList(),
                        given.get(INCLUDE_PEOPLE, false));
        return board(call).thenCompose(id -> call.queries().sessions(id, view, call.get(SINCE_REVISION)));
    }

    private static CompletableFuture<?> update(Invocation call) {
        Args patch = call.byAgent() ? call.args() : call.require(PATCH);
        return board(call)
                .thenCompose(id -> call.send(
                        "board",
                        IfBoardUnchanged.guard(
                                id,
                                call.get(CommonParams.EXPECTED_BOARD),
                                new UpdateSessionsBoard(
                                        id,
                                        patch.get(COLUMNS),
                                        patch.has(SCOPE) ? new ValuePatch<>(patch.get(SCOPE)) : null,
                                        patch.requireIfPresent(AGENT_SESSION_KEY)))));
    }

    private static CompletableFuture<?> move(Invocation call) {
        return board(call)
                .thenCompose(id -> call.send(new PinSession(id, call.require(SESSION_KEY), call.require(COLUMN_ID))))
                .thenCompose(board -> call.queries().sessions(board.id(), PeopleView.EVERYONE, null));
    }
}
