package dev.workboard.domain.card;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.SecretHash;
import dev.workboard.domain.StreamType;
import dev.workboard.domain.Text;
import dev.workboard.domain.Values;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.workspace.Workspace;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A piece of work. Someone creates it, perhaps in {@code triage} to be specified or decomposed. It waits for its parents
 * and its date, and becomes {@code ready}. An agent claims it, sends heartbeats while it works, leaves proof, and
 * completes it; or it fails, and is {@code blocked} until somebody sends it round again. In the end it is archived or
 * deleted, and the log still knows all of this.
 *
 * @param number its place in the order of creation
 * @param writes how often it has been written
 * @param movedAt when its status last changed; 0 if it never has
 * @param launchToken the token of the latest claim that dispatch took for a run
 */
public record Card(
        CardId id,
        long number,
        long writes,
        long createdAt,
        long updatedAt,
        long movedAt,
        Status status,
        long position,
        Fields fields,
        @Nullable Waiver waiver,
        @Nullable Claim claim,
        @Nullable Execution execution,
        @Nullable SecretHash launchToken,
        @Nullable Launch launch,
        @Nullable WorkerProtocol workerProtocol,
        @Nullable Stale stale,
        Records records,
        @Nullable RunHistory runHistory,
        @Nullable CardChange change,
        @Nullable CardWorktree worktree,
        @Nullable CardAcceptance acceptance,
        @Nullable Lineage lineage,
        @Nullable PullRequest pullRequest,
        @Nullable ForgeIssue issue,
        @Nullable Guidance guidance,
        List<RecentEvent> events) {
    public static final StreamType<Card, CardEvent> STREAM =
            new StreamType<>("card", Card.class, CardEvent.class, CardFold::write);

    /** The order of every list of cards. */
    public static final Comparator<Card> ORDER = Comparator.comparing(Card::status, Status.ORDER)
            .thenComparingLong(Card::position)
            .thenComparingLong(Card::number);

    /** The owner of a card that is neither claimed nor assigned. */
    public static final String DISPATCHER = "workboard-dispatcher";

    public <T> @Nullable T get(Field<T> field) {
        return fields.get(field);
    }

    public String title() {
        return requireNonNull(get(Field.TITLE));
    }

    public Priority priority() {
        return requireNonNullElse(get(Field.PRIORITY), Priority.NORMAL);
    }

    public List<String> labels() {
        return requireNonNullElse(get(Field.LABELS), List.of());
    }

    public BoardId board() {
        return requireNonNullElse(get(Field.BOARD_ID), BoardId.DEFAULT);
    }

    public boolean archived() {
        return get(Field.ARCHIVED_AT) != null;
    }

    public long failureCount() {
        return requireNonNullElse(get(Field.FAILURE_COUNT), 0L);
    }

    public @Nullable String session() {
        return Values.or(get(Field.SESSION_KEY), execution == null ? null : execution.sessionKey());
    }

    public @Nullable String run() {
        return Values.or(get(Field.RUN_ID), execution == null ? null : execution.runId());
    }

    /** The agent for whom dispatch would start the card. */
    public String assignee() {
        return requireNonNullElse(get(Field.AGENT_ID), DISPATCHER);
    }

    public String owner() {
        return claim == null ? assignee() : claim.ownerId();
    }

    /** The folder or checkout on the host that the card names, if any. */
    public @Nullable String hostPath() {
        Workspace workspace = get(Field.WORKSPACE);
        if (workspace == null || workspace.kind() == Workspace.Kind.SCRATCH) {
            return null;
        }
        return workspace.kind() == Workspace.Kind.WORKTREE
                ? Values.or(workspace.sourcePath(), workspace.path())
                : workspace.path();
    }

    public List<CardId> parents() {
        return linked(Link.Type.PARENT);
    }

    public List<CardId> children() {
        return linked(Link.Type.CHILD);
    }

    private List<CardId> linked(Link.Type type) {
        return records.links().isEmpty()
                ? List.of()
                : records.links().stream()
                        .filter(link -> link.type() == type)
                        .map(link -> requireNonNull(link.targetCardId()))
                        .toList();
    }

    public Parts parts() {
        return requireNonNullElse(get(Field.PARTS), Parts.NONE);
    }

    public boolean executing() {
        return execution != null && execution.status() == Execution.State.RUNNING;
    }

    /** Whether its present claim is one that dispatch took for a run. */
    public boolean launched() {
        return claim != null && claim.token().equals(launchToken);
    }

    /** Whether dispatch has claimed the card and not yet prepared its launch. The launch and run that it shows are then earlier ones. */
    public boolean awaitsLaunch() {
        return launched() && get(Field.LAUNCH_PENDING) != null;
    }

    /** Whether there is a claim, a running execution or a running attempt. */
    public boolean hasOpenWork() {
        return claim != null || executing() || records.attempts().stream().anyMatch(Attempt::running);
    }

    /** Names the card in a message. */
    public String describe() {
        return "\"" + Text.cut(title(), 60) + "\" (" + id + ")";
    }

    /** A card that has never run stores no history, which keeps its state small. */
    public RunHistory runs() {
        return requireNonNullElse(runHistory, RunHistory.NONE);
    }

    /** Returns how the last attempt that has ended did so. */
    public @Nullable Outcome lastOutcome() {
        List<Attempt> ended = Values.latest(Values.without(records.attempts(), Attempt::running), 1);
        return ended.isEmpty() ? null : runs().outcomes().get(ended.get(0).id());
    }

    /** Returns the session that the next run may go on with: the last run's, if that only had to wait or its work was returned. */
    public @Nullable AgentSession resumableSession() {
        List<Attempt> ended = Values.latest(Values.without(records.attempts(), Attempt::running), 1);
        Outcome last = lastOutcome();
        boolean returned = change != null
                && change.state() == CardChange.State.RETURNED
                && !ended.isEmpty()
                && ended.get(0).startedAt() <= change.since();
        return returned || (last != null && last.isPause()) ? runs().session() : null;
    }

    /** Returns the reason of the failure that gave the card its present status, if one did. */
    public @Nullable String whyBlocked() {
        return records.notifications().stream()
                .filter(news -> news.kind() == Notification.Kind.FAILED && news.createdAt() >= movedAt)
                .reduce((earlier, later) -> later)
                .map(Notification::message)
                .orElse(null);
    }

    /** Whether a worker made the card beyond the bounds of its line, so that only a person can let it out of the backlog. */
    public boolean awaitsAdoption() {
        return lineage != null && lineage.waits();
    }

    /** Returns the pull request through which its present change has landed, if it has. */
    public Optional<PullRequest> landedPullRequest() {
        String landed = change == null ? null : change.landedCommit();
        return Optional.ofNullable(pullRequest)
                .filter(pull -> landed != null
                        && pull.merge() != null
                        && pull.merge().commits().contains(landed));
    }

    /** Whether the card has a change that is being checked, reviewed or landed. */
    public boolean atGate() {
        return change != null && change.underWay();
    }
}
