package dev.workboard.delivery.gate;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.Writer;
import dev.workboard.command.gate.ChangeRound;
import dev.workboard.command.gate.HoldChanges;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CardChange.State;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Claim;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.card.PlanEvent;
import dev.workboard.domain.card.Status;
import dev.workboard.node.cluster.Cluster;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.LiveSettings;
import dev.workboard.node.wire.Failure;
import dev.workboard.query.bus.Queries;
import dev.workboard.query.card.ReadCards;
import dev.workboard.query.gate.ListChanges;
import dev.workboard.query.gate.ListQueues;
import dev.workboard.workers.dispatch.Dispatch;
import dev.workboard.workers.dispatch.Supervisor;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.axonframework.eventhandling.EventHandler;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes each change at the gate its next step. The gate's events wake it, and it then acts on the cards' present state, so it picks up
 * after a restart or a change of leader with no record of its own. Each node commits the work that was done on it; the leader checks and lands.
 */
@SuppressWarnings("FutureReturnValueIgnored") // looks log their own failures
public final class Gatekeeper implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Gatekeeper.class);
    /** This many changes are checked side by side. Each repository's merge queue runs its checks beside them. */
    private static final int SIDE_BY_SIDE =
            Math.max(2, Math.min(8, Runtime.getRuntime().availableProcessors()));

    private static final int LOOKED_AT = 200;
    /** After this long, the node on which a card's worker ran is taken to be gone. */
    private static final Duration NODE_GONE = Claim.GRACE.plusMinutes(1);

    private final Repositories repositories;
    private final ChangeFolders folders;
    private final CheckRunner checks;
    private final Queries queries;
    private final Writer writer;
    private final Cluster cluster;
    private final Supervisor supervisor;
    private final InstantSource clock;
    private final Path root;
    private final Inspection inspection;
    private final Errands errands = new Errands(this::wake);
    private final ScheduledExecutorService looking = new ScheduledThreadPoolExecutor(
            1, task -> new Thread(task, "workboard-gatekeeper"), new ThreadPoolExecutor.DiscardPolicy());
    private final AtomicBoolean lookQueued = new AtomicBoolean();
    private final Map<String, MergeQueue> queues = new HashMap<>();
    private final Deque<Integer> freeSlots =
            new ConcurrentLinkedDeque<>(IntStream.range(0, SIDE_BY_SIDE).boxed().toList());
    private volatile Set<ChangeRound> awaitingChecks = Set.of();
    private volatile boolean mayHaveLeftovers = true;
    private volatile boolean started;

    public Gatekeeper(
            Repositories repositories,
            ChangeFolders folders,
            CheckRunner checks,
            Queries queries,
            Writer writer,
            Cluster cluster,
            Dispatch dispatch,
            InstantSource clock,
            LiveSettings settings,
            DataFolder data) {
        this.repositories = repositories;
        this.folders = folders;
        this.checks = checks;
        this.queries = queries;
        this.writer = writer;
        this.cluster = cluster;
        this.clock = clock;
        supervisor = dispatch.supervisor();
        supervisor.afterEachRun(this::wake);
        root = settings.now().workFolderIn(data);
        inspection = new Inspection(repositories, folders, checks, writer);
    }

    /** A remote's return writes no event, so it also looks each second. */
    public void start() {
        started = true;
        looking.scheduleWithFixedDelay(this::look, 0, 1, TimeUnit.SECONDS);
    }

    @EventHandler
    void on(GateEvent event) {
        if (event instanceof GateEvent.ChangeLanded) {
            mayHaveLeftovers = true;
        }
        wake();
    }

    @EventHandler
    void on(PlanEvent.CardDeleted event) {
        mayHaveLeftovers = true;
    }

    private void wake() {
        if (started && !lookQueued.getAndSet(true)) {
            looking.execute(() -> {
                lookQueued.set(false);
                look();
            });
        }
    }

    private boolean leads() {
        return started && cluster.leads();
    }

    private void look() {
        try {
            for (String name : repositories.names()) {
                if (repositories.needsFetch(name)) {
                    errands.start("fetch " + name, () -> repositories.fetch(name), trouble -> {});
                }
            }
            List<Card> submitted = queries.ask(new ListChanges(State.CHECKING, null, LOOKED_AT))
                    .join();
            awaitingChecks = submitted.stream().map(ChangeRound::of).collect(Collectors.toSet());
            submitted.forEach(this::inspect);
            if (leads()) {
                queries.ask(new ListQueues()).join().forEach(this::turnQueue);
            }
            if (mayHaveLeftovers) {
                errands.start("tidy", this::tidy, trouble -> LOG.warn("A worktree could not be removed: {}", trouble));
            }
        } catch (RuntimeException e) {
            LOG.debug("The gate could not be looked at: {}", Failure.of(e).message());
        }
    }

    private void inspect(Card card) {
        CardChange change = requireNonNull(card.change());
        String repository = requireNonNull(change.repository());
        ChangeRound round = ChangeRound.of(card);
        String name = "inspect " + card.id();
        boolean committed = change.commit() != null;
        if (!committed && (supervisor.hasWorker(card.id()) || repositories.isOnRunner(card.id()))) {

            return;
        }
        Integer slot = (committed ? leads() : isOursToCommit(card, change)) && errands.mayStart(name)
                ? freeSlots.poll()
                : null;
        if (slot != null) {
            errands.start(
                    name,
                    () -> {
                        try {
                            inspectIfUnchanged(card, repository, slot);
                        } finally {
                            freeSlots.push(slot);
                        }
                    },
                    trouble -> hold(List.of(round), State.CHECKING, trouble));
        }
    }

    /** The card was read before the last errand on it may have ended, so it is read again. */
    private void inspectIfUnchanged(Card seen, String repository, int slot) throws IOException {
        ChangeRound round = ChangeRound.of(seen);
        Card card = queries.ask(new ReadCards(Set.of(seen.id()))).join().get(seen.id());
        if (card == null || !Objects.equals(card.change(), seen.change())) {
            return;
        }
        if (requireNonNull(card.change()).commit() == null) {
            inspection.commit(card, repository);
        } else {
            inspection.check(
                    card,
                    repository,
                    root.resolve("check-" + repository + "-" + slot),
                    () -> leads() && awaitingChecks.contains(round));
        }
    }

    private boolean isOursToCommit(Card card, CardChange change) {
        return folders.hasLatestRun(card)
                || (leads()
                        && (!cluster.shared()
                                || card.launchToken() == null
                                || clock.millis() - change.since() > NODE_GONE.toMillis()));
    }

    private void turnQueue(String repository) {
        MergeQueue queue = queues.computeIfAbsent(
                repository, name -> new MergeQueue(name, repositories, checks, writer, root.resolve("queue-" + name)));
        Supplier<List<Card>> waiting =
                () -> queries.ask(new ListChanges(State.LANDING, repository, MergeQueue.LARGEST_BATCH))
                        .join();
        errands.start(
                "queue " + repository,
                () -> {
                    List<Card> cards = waiting.get();
                    if (!cards.isEmpty()) {
                        queue.turn(cards, this::leads);
                    }
                },
                trouble -> hold(waiting.get().stream().map(ChangeRound::of).toList(), State.LANDING, trouble));
    }

    private void hold(List<ChangeRound> rounds, State stage, String trouble) {
        writer.send(new HoldChanges(rounds, stage, trouble), Repositories.ACTOR).join();
    }

    /** Removes the folders of the cards that have landed, were deleted or were finished by their parts, and no others. */
    private void tidy() throws IOException {
        mayHaveLeftovers = false;
        for (CardId id : folders.cards()) {
            Card card = queries.ask(new ReadCards(Set.of(id))).join().get(id);
            String landed =
                    card == null || card.change() == null ? null : card.change().landedCommit();
            if (card == null && supervisor.hasWorker(id)) {
                looking.schedule(() -> mayHaveLeftovers = true, 1, TimeUnit.SECONDS);
            } else if (card == null
                    || landed != null
                    || (card.status() == Status.DONE && card.parts().total() > 0 && !supervisor.hasWorker(id))) {
                folders.remove(id, landed);
            }
        }
    }

    @Override
    public void close() {
        started = false;
        looking.shutdownNow();
        errands.close();
    }
}
