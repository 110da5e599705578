package dev.workboard.command.board;

import static dev.workboard.domain.Refusal.Reason.BOARD_KIND_PERMANENT;
import static dev.workboard.domain.Refusal.Reason.BOARD_NOT_EMPTY;
import static dev.workboard.domain.Refusal.Reason.DEFAULT_BOARD;
import static dev.workboard.domain.Refusal.Reason.NOT_A_CARDS_BOARD;
import static dev.workboard.domain.Refusal.Reason.NOT_PERMITTED;
import static dev.workboard.testkit.CardCommands.edit;
import static dev.workboard.testkit.CardCommands.titled;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.command.card.CardPatch;
import dev.workboard.command.card.CreateCard;
import dev.workboard.domain.board.Board;
import dev.workboard.domain.board.BoardEvent.AutoDispatchAuthorised;
import dev.workboard.domain.board.BoardEvent.BoardArchived;
import dev.workboard.domain.board.BoardEvent.BoardConfigured;
import dev.workboard.domain.board.BoardEvent.BoardCreated;
import dev.workboard.domain.board.BoardEvent.BoardDeleted;
import dev.workboard.domain.board.BoardEvent.BoardRestored;
import dev.workboard.domain.board.BoardEvent.SessionsSpecSet;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.board.BoardSettings;
import dev.workboard.domain.board.Orchestration;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.PlanEvent.CardArchived;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.notification.Interest;
import dev.workboard.domain.notification.SubscriptionEvent.Subscribed;
import dev.workboard.domain.notification.SubscriptionEvent.Unsubscribed;
import dev.workboard.domain.session.SessionsSpec;
import dev.workboard.domain.workspace.WorkspaceAccess;
import dev.workboard.testkit.RuleFixture;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class BoardsTest extends RuleFixture {
    private static final BoardId OPS = new BoardId("ops");
    private static final BoardSettings NAMED = new BoardSettings("Operations", null, null, null, null, null, null);
    private static final BoardSettings AUTOMATIC = orchestrated(true, null);
    private static final WorkspaceAccess OPERATORS_ACCESS = WorkspaceAccess.within(List.of("/srv"));

    @Test
    void theFirstUpsertCreatesTheBoardAndLaterOnesConfigureIt() {
        when(byOperator(NAMED)).then(on(OPS, new BoardCreated(), configured(NAMED)));
        BoardSettings described = new BoardSettings(null, "On call", null, null, null, null, null);
        Board board = when(byOperator(described)).then(on(OPS, configured(described)));
        assertThat(board.settings())
                .isEqualTo(new BoardSettings("Operations", "On call", null, null, null, null, null));
    }

    @Test
    void anUpsertThatGivesNothingLeavesNoEvent() {
        given(on(OPS, new BoardCreated()));
        when(byOperator(BoardSettings.NONE)).thenNoEvents();
    }

    @Test
    void aBoardIsArchivedOnceAndCanBeRestored() {
        given(on(OPS, new BoardCreated()));
        when(UpsertBoard.archiving(OPS, true)).then(on(OPS, new BoardArchived()));
        when(UpsertBoard.archiving(OPS, true)).thenNoEvents();
        when(UpsertBoard.archiving(OPS, false)).then(on(OPS, new BoardRestored()));
    }

    @Test
    void automaticDispatchRunsWithTheAuthorityOfWhoeverSwitchedItOn() {
        given(on(OPS, new BoardCreated()));
        when(byOperator(AUTOMATIC)).then(on(OPS, configured(AUTOMATIC), new AutoDispatchAuthorised(OPERATORS_ACCESS)));
        when(upsert(AUTOMATIC, WorkspaceAccess.UNRESTRICTED)).then(on(OPS, configured(AUTOMATIC)));
    }

    @Test
    void anAgentMayRepeatABoardsLimitsButNotChangeThem() {
        given(on(OPS, new BoardCreated(), configured(orchestrated(null, 2))));
        when(upsert(orchestrated(null, 3), null)).thenRefused(NOT_PERMITTED);
        when(upsert(AUTOMATIC, null)).thenRefused(NOT_PERMITTED);
        when(upsert(orchestrated(null, 2), null)).then(on(OPS, configured(orchestrated(null, 2))));
    }

    @Test
    void anAgentCannotShedTheLimitsByDeletingTheBoard() {
        given(on(OPS, new BoardCreated(), configured(orchestrated(null, 2))));
        when(new DeleteBoard(OPS, false, false)).thenRefused(NOT_PERMITTED);
        when(new DeleteBoard(OPS, true, true)).then(on(OPS, new BoardDeleted()));
    }

    @Test
    void aSessionsBoardBeginsWithTheDefaultColumnsAndKeepsItsKind() {
        when(ofKind(OPS, Board.Kind.SESSIONS))
                .then(on(OPS, new BoardCreated(), new SessionsSpecSet(SessionsSpec.DEFAULT)));
        when(ofKind(OPS, Board.Kind.CARDS)).thenRefused(BOARD_KIND_PERMANENT);
    }

    @Test
    void theDefaultBoardAndAnIdWithCardsAreCardsBoardsBeforeTheyAreStored() {
        givenCard(titled("A").with(Field.BOARD_ID, OPS), Status.TODO);
        when(ofKind(OPS, Board.Kind.SESSIONS)).thenRefused(BOARD_KIND_PERMANENT);
        when(ofKind(BoardId.DEFAULT, Board.Kind.SESSIONS)).thenRefused(BOARD_KIND_PERMANENT);
    }

    @Test
    void noCardCanBeCreatedOnOrMovedToASessionsBoard() {
        given(on(OPS, new BoardCreated(), new SessionsSpecSet(SessionsSpec.DEFAULT)));
        Fields onOps = titled("A").with(Field.BOARD_ID, OPS);
        when(new CreateCard(CardPatch.of(onOps), List.of())).thenRefused(NOT_A_CARDS_BOARD);
        when(edit(givenCard("A", Status.TODO), onOps)).thenRefused(NOT_A_CARDS_BOARD);
    }

    @Test
    void theDefaultBoardCannotBeDeleted() {
        when(new DeleteBoard(BoardId.DEFAULT, true, true)).thenRefused(DEFAULT_BOARD);
    }

    @Test
    void evenAnArchivedCardKeepsItsBoardFromBeingDeleted() {
        given(on(givenCard(titled("A").with(Field.BOARD_ID, OPS), Status.DONE), new CardArchived(null)));
        when(new DeleteBoard(OPS, true, true)).thenRefused(BOARD_NOT_EMPTY);
    }

    @Test
    void aBoardsSubscriptionsGoWithIt() {
        given(
                on(OPS, new BoardCreated()),
                onSubscription("to-ops", new Subscribed(new Interest(OPS, null, null, null, "pager", null))),
                onSubscription(
                        "to-default", new Subscribed(new Interest(BoardId.DEFAULT, null, null, null, "pager", null))));
        when(new DeleteBoard(OPS, true, true))
                .then(onSubscription("to-ops", new Unsubscribed()), on(OPS, new BoardDeleted()));
    }

    @Test
    void aDeletedBoardComesBackBlankUnderItsId() {
        given(on(OPS, new BoardCreated(), configured(NAMED)), on(OPS, new BoardDeleted()));
        assertThat(when(new DeleteBoard(OPS, true, true)).thenNoEvents()).isFalse();
        Board board = when(byOperator(BoardSettings.NONE)).then(on(OPS, new BoardCreated()));
        assertThat(board.settings()).isEqualTo(BoardSettings.NONE);
    }

    private static BoardSettings orchestrated(@Nullable Boolean autoDispatch, @Nullable Integer maxRunning) {
        return new BoardSettings(
                null,
                null,
                null,
                null,
                null,
                null,
                new Orchestration(null, null, null, null, autoDispatch, maxRunning, null, null));
    }

    private static BoardConfigured configured(BoardSettings settings) {
        return new BoardConfigured(settings, Set.of());
    }

    private static UpsertBoard byOperator(BoardSettings settings) {
        return upsert(settings, OPERATORS_ACCESS);
    }

    /** An agent has no authority to give. */
    private static UpsertBoard upsert(BoardSettings settings, @Nullable WorkspaceAccess authority) {
        return new UpsertBoard(OPS, settings, null, Set.of(), null, authority, null);
    }

    private static UpsertBoard ofKind(BoardId id, Board.Kind kind) {
        return new UpsertBoard(id, BoardSettings.NONE, null, Set.of(), null, null, kind);
    }
}
