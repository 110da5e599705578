package dev.workboard.workers.dispatch;

import static dev.workboard.testkit.CardCommands.titled;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.workboard.command.board.SetPolicy;
import dev.workboard.command.board.UpsertBoard;
import dev.workboard.concurrent.Scheduler;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.board.BoardSettings;
import dev.workboard.domain.board.Orchestration;
import dev.workboard.domain.board.Policy;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.workspace.WorkspaceAccess;
import dev.workboard.node.cluster.Cluster;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.LiveSettings;
import dev.workboard.node.config.Settings;
import dev.workboard.projection.Views;
import dev.workboard.query.bus.Queries;
import dev.workboard.testkit.GivenEvents;
import dev.workboard.testkit.TestStore;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/** Dispatch on a real log and real views, with fake workspaces and workers. No timer runs unless a test starts them. */
@Timeout(value = 2, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class DispatchFixture extends GivenEvents {
    static final Requester OPERATOR = new Requester(TestStore.OPERATOR, WorkspaceAccess.UNRESTRICTED);

    final FakeWorkspaces workspaces = new FakeWorkspaces();
    final FakeRuntime runtime = new FakeRuntime();
    Dispatch dispatch;

    private final List<Latch> latches = new ArrayList<>();
    private final Scheduler scheduler = new Scheduler();
    private Views views;
    private Queries queries;
    private int agents;

    @BeforeEach
    void openDispatch() {
        DataFolder data = new DataFolder(folder);
        views = new Views(data.views(), store.log, scheduler);
        queries = new Queries(views, store.log, store.clock());
        views.start();
        dispatch = new Dispatch(
                new LiveSettings(data, Map.of(), Settings.DEFAULTS),
                store.clock(),
                store.log,
                queries,
                store.writer,
                new Cluster(store.log, scheduler),
                runtime,
                runtime,
                workspaces,
                new ClaimWaiters(store.clock(), store.log, queries, store.writer, scheduler),
                scheduler);
    }

    @AfterEach
    void closeDispatch() {
        latches.forEach(Latch::open);
        dispatch.close();
        views.close();
        queries.close();
        scheduler.close();
        assertThat(workspaces.overlaps).isEmpty();
    }

    BoardId board(String name, Policy policy, boolean dispatchesItself) {
        Orchestration orchestration = new Orchestration(null, null, null, null, dispatchesItself, null, null, null);
        UpsertBoard upsert = new UpsertBoard(
                new BoardId(name),
                new BoardSettings(null, null, null, null, null, null, orchestration),
                null,
                Set.of(),
                null,
                WorkspaceAccess.UNRESTRICTED,
                null);
        return store.run(new SetPolicy(upsert, none -> policy)).id();
    }

    static Policy policyOn(String repository) {
        return new Policy(null, null, repository, null, null, null, null, null, null);
    }

    BoardId boardOn(String repository) {
        return board(repository, policyOn(repository), false);
    }

    /** Each card gets an agent of its own, so that none waits for another's. */
    CardId readyCard(BoardId board) {
        return readyCard(board, "agent-" + agents++);
    }

    CardId readyCard(BoardId board, String agent) {
        return store.create(titled("Work").with(Field.BOARD_ID, board).with(Field.AGENT_ID, agent), Status.READY);
    }

    Latch latch() {
        Latch latch = new Latch();
        latches.add(latch);
        return latch;
    }

    Latch blockPreparation(CardId... cards) {
        Latch latch = latch();
        Arrays.stream(cards).forEach(card -> workspaces.onPrepare.put(card, latch::pass));
        return latch;
    }

    CompletableFuture<Launcher.Started> start(CardId card) {
        return dispatch.start(OPERATOR, card, null, null);
    }

    /** Starts a card, and returns once its launch is blocked at the latch. */
    CompletableFuture<Launcher.Started> startUpTo(Latch latch, CardId card) {
        int before = latch.arrivals();
        CompletableFuture<Launcher.Started> answer = start(card);
        latch.awaitArrivals(before + 1);
        return answer;
    }

    void assertRefused(CompletableFuture<?> answer, Refusal.Reason reason) {
        assertThatThrownBy(answer::join)
                .cause()
                .isInstanceOfSatisfying(
                        Refusal.class, refusal -> assertThat(refusal.reason()).isEqualTo(reason));
    }

    void assertReadyAgainWithNoFailure(CardId id) {
        Card card = store.card(id);
        assertThat(card.status()).isEqualTo(Status.READY);
        assertThat(card.claim()).isNull();
        assertThat(card.failureCount()).isZero();
    }
}
