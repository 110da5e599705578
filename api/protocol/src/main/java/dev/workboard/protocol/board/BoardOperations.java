package dev.workboard.protocol.board;

import static dev.workboard.protocol.catalog.CommonParams.ARCHIVED;
import static dev.workboard.protocol.param.Params.text;
import static dev.workboard.protocol.param.Signature.needing;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.Command;
import dev.workboard.command.board.DeleteBoard;
import dev.workboard.command.board.IfBoardUnchanged;
import dev.workboard.command.board.SetPolicy;
import dev.workboard.command.board.UpsertBoard;
import dev.workboard.domain.Json;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.access.Scope;
import dev.workboard.domain.board.Board;
import dev.workboard.domain.board.BoardEvent.BoardImported;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.board.BoardSettings;
import dev.workboard.domain.board.Orchestration;
import dev.workboard.domain.workspace.WorkspacePatch;
import dev.workboard.protocol.access.Caller;
import dev.workboard.protocol.card.WorkspaceParams;
import dev.workboard.protocol.catalog.Answer;
import dev.workboard.protocol.catalog.CommonParams;
import dev.workboard.protocol.catalog.Declarations;
import dev.workboard.protocol.catalog.Invocation;
import dev.workboard.protocol.history.HistoryOperations;
import dev.workboard.protocol.param.Args;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import dev.workboard.protocol.param.Signature;
import dev.workboard.query.board.BoardSummary;
import dev.workboard.query.board.ListBoards;
import dev.workboard.query.history.ListPastBoards;
import dev.workboard.query.history.PointInTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The operations that list, store, archive and delete boards. */
public final class BoardOperations {
    private static final Param<BoardId> ID =
            CommonParams.boardId("id", "The board's id: lower-case letters, digits, dots, dashes and underscores.");
    private static final Param<Board.Kind> KIND = Params.choice(
            "kind",
            Board.Kind.class,
            "Permanent. A sessions board sorts sessions by rules, and holds no cards. Default: cards.");
    private static final Param<String> NAME = text("name", 120, "");
    private static final Param<String> DESCRIPTION = text("description", 1000, "");
    private static final Param<String> ICON = text("icon", 40, "");
    private static final Param<String> COLOR = text("color", 40, "");
    private static final Param<String> AUTOMATION_JOB_ID = text("automationJobId", 128, "");
    private static final Param<Args> DEFAULT_WORKSPACE = WorkspaceParams.named(
            "defaultWorkspace", "A hint for those who create cards; cards take nothing from their board.");
    private static final Param<List<Appearance>> CLEAR_APPEARANCE = Params.arrayOnly(
            Params.choices("clearAppearance", Appearance.class, "Cleared even if a new value is given."));
    private static final Param<List<BoardSettings.Clearable>> CLEAR =
            Params.choices("clear", BoardSettings.Clearable.class, "The same, for more settings.");

    private static final Param<Boolean> AUTO_DECOMPOSE =
            Params.flag("autoDecompose", "Dispatch marks triage cards for an orchestrator.");
    private static final Param<Integer> PER_DISPATCH =
            Params.whole("autoDecomposePerDispatch", 1, 20, "Default: 3.").map(Long::intValue);
    private static final Param<String> DEFAULT_ASSIGNEE = text("defaultAssignee", 120, "Shown to workers.");
    private static final Param<String> ORCHESTRATOR_PROFILE = text("orchestratorProfile", 120, "Shown to workers.");
    private static final Param<Boolean> AUTO_DISPATCH =
            Params.flag("autoDispatch", "Start workers as soon as cards can start. For operators.");
    private static final Param<Boolean> AUTO_PROMOTE = Params.flag(
            "autoPromote",
            "Move cards between todo, scheduled and ready as soon as their parents or dates call for it.");
    private static final Param<Integer> MAX_RUNNING =
            Params.limit("maxRunning", 0, "Running cards on the board; 0 for no limit. For operators.");
    private static final Param<Integer> MAX_PER_OWNER =
            Params.limit("maxRunningPerOwner", 1, "Default: 1. For operators.");
    private static final Param<Orchestration> ORCHESTRATION = Params.object(
                    "orchestration",
                    Signature.taking(
                            AUTO_DECOMPOSE,
                            PER_DISPATCH,
                            DEFAULT_ASSIGNEE,
                            ORCHESTRATOR_PROFILE,
                            AUTO_DISPATCH,
                            AUTO_PROMOTE,
                            MAX_RUNNING,
                            MAX_PER_OWNER),
                    "Merged field by field.")
            .map(BoardOperations::orchestration);

    private static final Signature FIELDS =
            needing(ID).and(NAME, DESCRIPTION, ICON, COLOR, AUTOMATION_JOB_ID, DEFAULT_WORKSPACE, ORCHESTRATION, KIND);

    private enum Appearance {
        ICON,
        COLOR
    }

    private BoardOperations() {}

    /**
     * Reads a whole board from an import. Automatic dispatch is dropped, since an operator of this server must turn it
     * on.
     */
    public static Map.Entry<BoardId, BoardImported> imported(JsonNode json, String source, long now) {
        ObjectNode board = json.isObject() ? (ObjectNode) json.deepCopy() : Json.MAPPER.createObjectNode();
        if (board.get(ORCHESTRATION.name()) instanceof ObjectNode orchestration) {
            orchestration.remove(AUTO_DISPATCH.name());
        }
        Args given =
                new Args(board, FIELDS.and(CommonParams.CREATED_AT, CommonParams.UPDATED_AT, CommonParams.ARCHIVED_AT));
        WorkspacePatch workspace = WorkspaceParams.read(given.get(DEFAULT_WORKSPACE), Caller.local());
        long updatedAt = given.get(CommonParams.UPDATED_AT, now);
        return Map.entry(
                given.require(ID),
                new BoardImported(
                        source,
                        workspace == null
                                ? settings(given)
                                : settings(given).withDefaultWorkspace(workspace.applyTo(null)),
                        given.get(CommonParams.CREATED_AT, updatedAt),
                        updatedAt,
                        given.get(CommonParams.ARCHIVED_AT)));
    }

    private static BoardSettings settings(Args given) {
        return new BoardSettings(
                given.get(NAME),
                given.get(DESCRIPTION),
                given.get(ICON),
                given.get(COLOR),
                given.get(AUTOMATION_JOB_ID),
                null,
                given.get(ORCHESTRATION));
    }

    public static void declare(Declarations<?> all) {

        all.read(Signature.NONE.and(HistoryOperations.WHEN), BoardOperations::list)
                .answering(Answer.listing("boards", BoardSummary.class))
                .method("boards.list", "`{boards}`: each board with counts of its cards, now or as it was.")
                .taking(Signature.NONE)
                .tool(
                        "boards",
                        "List the boards, with counts of their cards. Use it to find the boardId for other tools.");
        all.write(
                        FIELDS.and(CLEAR_APPEARANCE, CLEAR, ARCHIVED, PolicyParams.POLICY, CommonParams.EXPECTED_BOARD),
                        BoardOperations::upsert)
                .answering(Answer.with("board", Board.class))
                .method("boards.upsert", "`{board}`. Stores or changes a board; blank and missing fields are kept.")
                .taking(FIELDS)
                .destructive()
                .tool(
                        "board_create",
                        "Create a board for a project or team, or change an existing one's name and settings.");
        all.write(
                        needing(ID).and(ARCHIVED),
                        call -> call.send(
                                "board",
                                UpsertBoard.archiving(call.get(ID, BoardId.DEFAULT), call.get(ARCHIVED, true))))
                .answering(Answer.with("board", Board.class))
                .method("boards.archive", "`{board}`. Archives or restores a board, but not its cards.")
                .tool(
                        "board_archive",
                        "Archive a board that is no longer in use, or restore it. Its cards are not affected.");
        all.write(
                        needing(ID),
                        call -> call.send(
                                "deleted",
                                new DeleteBoard(
                                        call.get(ID, BoardId.DEFAULT),
                                        call.caller().mayControlDispatch(),
                                        Scope.ADMIN.within(call.caller().scopes()))))
                .answering(Answer.with("deleted", Boolean.class))
                .method("boards.delete", "`{deleted}`. Refused for `default` and for a board with cards.")
                .destructive()
                .tool("board_delete", "Delete a board that holds no cards, with its subscriptions.");
    }

    private static CompletableFuture<?> list(Invocation call) {
        PointInTime moment = HistoryOperations.moment(call);
        return moment.equals(PointInTime.NOW)
                ? call.ask("boards", new ListBoards())
                : call.queries().askInBulk(new ListPastBoards(moment)).thenApply(boards -> Map.of("boards", boards));
    }

    private static CompletableFuture<?> upsert(Invocation call) {
        if (call.args().clears(AUTOMATION_JOB_ID)) {
            throw Refusal.invalid("automationJobId", "automationJobId cannot be blank. Leave it out to keep it.");
        }
        BoardSettings settings = settings(call.args());
        Set<BoardSettings.Clearable> cleared = new TreeSet<>(call.get(CLEAR, List.of()));
        for (Appearance part :
                requireNonNullElse(call.args().requireIfPresent(CLEAR_APPEARANCE), List.<Appearance>of())) {
            cleared.add(BoardSettings.Clearable.valueOf(part.name()));
        }
        BoardId id = call.get(ID, BoardId.DEFAULT);
        UpsertBoard upsert = new UpsertBoard(
                id,
                settings,
                WorkspaceParams.read(call.get(DEFAULT_WORKSPACE), call.caller()),
                cleared,
                call.get(ARCHIVED),
                call.caller().mayControlDispatch() ? call.caller().access() : null,
                call.get(KIND));
        Command<Board> change = upsert;
        if (call.args().has(PolicyParams.POLICY)) {
            call.caller().require(Scope.ADMIN);
            change = new SetPolicy(upsert, PolicyParams.change(call.args()));
        }
        return call.send("board", IfBoardUnchanged.guard(id, call.get(CommonParams.EXPECTED_BOARD), change));
    }

    private static @Nullable Orchestration orchestration(Args given) {
        Orchestration read = new Orchestration(
                given.get(AUTO_DECOMPOSE),
                given.get(PER_DISPATCH),
                given.get(DEFAULT_ASSIGNEE),
                given.get(ORCHESTRATOR_PROFILE),
                given.get(AUTO_DISPATCH),
                given.clears(MAX_RUNNING) ? Integer.valueOf(0) : given.get(MAX_RUNNING),
                given.get(MAX_PER_OWNER),
                given.get(AUTO_PROMOTE));
        return read.equals(Orchestration.NONE) ? null : read;
    }
}
