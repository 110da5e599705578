package dev.workboard.workers.fleet;

import dev.workboard.domain.SecretFingerprint;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Hosts;
import dev.workboard.domain.card.Usage;
import dev.workboard.table.RunnerRunTable;
import dev.workboard.workers.engine.Review;
import dev.workboard.workers.runtime.WorkerRuntime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a runner and the server tell each other. Each message states how things are, not what has changed,
 * so one that is lost or repeated does no harm.
 */
public final class Sync {
    /** Code and output travel in pieces of at most this many bytes, which fit a request as Base64. */
    public static final int PIECE_BYTES = 768 << 10;

    /** A runner's pack may be larger than a change, since it also carries large files, and work that its worker must still trim. */
    public static final int LARGEST_PACK = 256 << 20;

    /** The answer to a check names each single test, and this leaves room for some 150,000. */
    public static final int LARGEST_ANSWER = 16 << 20;

    public static final int MOST_SLOTS = 100;

    private Sync() {}

    /** An agent as the runner's own settings describe it. {@code secrets} are the runner's, which its workers may come to see. */
    public record AgentOffer(
            String id,
            @Nullable String engine,
            @Nullable String model,
            @Nullable List<String> skills,
            boolean isolated,
            List<SecretFingerprint> secrets) {}

    /** A repository that the runner can check. {@code definition} is a digest of how its own settings do that. */
    public record CheckOffer(String repository, String definition) {}

    /** A check that the runner has not finished, and the step that it is at. */
    public record CheckState(String runId, String step) {}

    /**
     * A repository's checks to run on a commit. It names no program.
     *
     * @param base the commit of the branch on which that commit stands. The runner may keep no later one.
     * @param only the one check to run after the setup, if not all are wanted
     * @param reports globs for the checks' JUnit XML
     * @param findsWritten whether the answer must say which files the setup and the checks have written
     * @param confidential whether the commit holds hidden tests, of which nothing may stay in a cache
     * @param isolate whether it must be isolated, because the change's worker was
     */
    public record CheckOrder(
            String runId,
            String repository,
            String base,
            @Nullable String only,
            List<String> reports,
            boolean findsWritten,
            boolean confidential,
            boolean isolate) {}

    /**
     * A runner's state.
     *
     * @param instance is drawn at random when the runner starts
     * @param id stays the same through its restarts
     * @param sequence rises with each call, so that one which arrives late is ignored
     */
    public record Report(
            String instance,
            @Nullable String id,
            long sequence,
            String host,
            int slots,
            boolean draining,
            List<AgentOffer> agents,
            List<RunState> runs,
            List<CheckOffer> checks,
            List<CheckState> checking) {}

    /**
     * How far a run has come.
     *
     * @param offset where {@code output} begins in all that the worker has printed
     * @param usage all that the agent's session has used
     * @param alive whether the agent has shown life since the last report
     * @param review the verdict of a reviewer's model
     * @param hosts all that its sandboxes have asked for
     * @param ending is given once all output has been sent
     */
    public record RunState(
            String runId,
            long offset,
            @Nullable String output,
            @Nullable String session,
            @Nullable Usage usage,
            @Nullable String model,
            @Nullable String warning,
            boolean alive,
            boolean stopping,
            @Nullable Review review,
            @Nullable Hosts hosts,
            WorkerRuntime.@Nullable Ending ending) {}

    /** A run to start. It names an agent, and never a program. */
    public record Start(
            String runId,
            CardId cardId,
            BoardId boardId,
            String agentId,
            String sessionKey,
            String prompt,
            String claimToken,
            String token,
            WorkerRuntime.Role role,
            @Nullable String provider,
            @Nullable String model,
            @Nullable String resumedSession,
            Usage usedBefore,
            @Nullable Long allowanceMicros,
            RunnerRunTable.@Nullable Code code) {
        public boolean reviews() {
            return role == WorkerRuntime.Role.REVIEW;
        }

        @Override
        public String toString() {
            return "start of " + runId; // never the tokens
        }
    }

    /**
     * The server's answer.
     *
     * @param stop the runs whose workers must be ended
     * @param forget the runs and checks that are over for the server; a process that one of them still has must be ended too
     */
    public record Orders(
            List<Start> start,
            List<String> stop,
            List<String> forget,
            List<CheckOrder> check,
            @Nullable Boolean drain) {
        public boolean hasNone() {
            return start.isEmpty() && stop.isEmpty() && forget.isEmpty() && check.isEmpty();
        }
    }

    /** A piece of a pack, in Base64. It may begin earlier than was asked for, and what follows it is then void. Only the first has the {@code layout}. */
    public record Piece(
            long offset,
            String data,
            long size,
            List<String> shallow,
            @Nullable String layout) {}

    /**
     * A run's work, and what its commit alone does not show.
     *
     * @param message what the worker wrote in its own commits
     * @param unresolved the paths that are still in conflict
     */
    public record Change(
            String commit,
            @Nullable String message,
            List<String> unresolved,
            List<String> nestedRepositories,
            List<String> submoduleEdits) {}

    /** The cards, of those that a runner has asked about, whose work it need not keep. */
    public record Finished(List<CardId> cardIds) {}

    /** How much of a change or of a check's answer the server has, and whether it has taken it. */
    public record Received(long size, boolean taken) {}
}
