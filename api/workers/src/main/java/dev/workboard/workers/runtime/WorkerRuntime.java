package dev.workboard.workers.runtime;

import dev.workboard.command.dispatch.Interruption;
import dev.workboard.domain.BoardAccess;
import dev.workboard.domain.access.AccessKey;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.RunEvent.LaunchAccepted;
import dev.workboard.domain.session.Session;
import dev.workboard.node.config.Agent;
import dev.workboard.node.config.ToolSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Runs workers. Dispatch decides what starts and records what happens; a runtime only starts, aborts and reports. */
public interface WorkerRuntime {
    /** The runtime of a process that is no server. It starts nothing, and says so for every agent. */
    WorkerRuntime NONE = new WorkerRuntime() {
        @Override
        public Optional<String> whyNotFor(String agentId, Agent agent) {
            return Optional.of("No server is running, and only a server starts workers.");
        }

        @Override
        public Run start(Job job) {
            throw new IllegalStateException("dispatch starts nothing without a runtime");
        }
    };

    /** Writes what a worker is told. A runtime that learns only now which engine and which boards it will have asks with those. */
    interface Prompt {
        String write(boolean hasEngine, BoardAccess boards);
    }

    /** What a run is for. */
    enum Role {
        WORK(ToolSet.WORKER),
        REVIEW(ToolSet.REVIEWER),
        PLAN(ToolSet.PLANNER);

        public final ToolSet tools;

        Role(ToolSet tools) {
            this.tools = tools;
        }

        public static Role of(Card claimed) {
            return claimed.atGate() ? REVIEW : Boolean.TRUE.equals(claimed.get(Field.PLAN)) ? PLAN : WORK;
        }
    }

    /**
     * A run's checkout of a repository.
     *
     * @param borrowed the folders that its Git reads
     * @param setup a command to run there first, if it is not empty
     * @param isSetUp whether the folder has the setup's result already
     * @param isolated whether the setup is isolated even if the worker is not
     */
    record Source(String repository, List<Path> borrowed, List<String> setup, boolean isSetUp, boolean isolated) {
        boolean needsSetup() {
            return !setup.isEmpty() && !isSetUp;
        }
    }

    /**
     * What a worker is to do, and where.
     *
     * @param scratch whether the folder was made only because the card and its agent name no other
     */
    record Job(
            CardId cardId,
            BoardId boardId,
            String provisionalRunId,
            String agentId,
            String sessionKey,
            Prompt prompter,
            String claimToken,
            Path folder,
            boolean scratch,
            @Nullable String provider,
            @Nullable String model,
            Agent agent,
            RunRecorder recorder,
            @Nullable Source source,
            Role role) {
        public String prompt() {
            return prompter.write(agent.engine() != null, BoardAccess.ALL);
        }

        /** Returns what the log calls the run's key, which also decides what the key may do. */
        public String keyName(String runId, boolean hasEngine) {
            return role == Role.REVIEW && hasEngine ? AccessKey.nameForReviewOf(cardId) : "run:" + runId;
        }

        @Override
        public String toString() {
            return "job for " + cardId; // never the token
        }
    }

    /** Is thrown when the runner that was free for a card has gone before its run could be placed. */
    final class NoRunnerLeft extends IOException {
        public NoRunnerLeft() {
            super("no runner can take it just now");
        }
    }

    /** How a run ended. {@code failure} says why in words, and is null after a clean end. */
    record Ending(
            Session.Run outcome,
            @Nullable String failure,
            @Nullable Interruption interruption) {
        public Ending(Session.Run outcome, @Nullable String failure) {
            this(outcome, failure, null);
        }
    }

    /** A worker that has started. */
    interface Run {
        /** Returns the session key and run id that the runtime gave the worker. */
        LaunchAccepted accepted();

        /** Completes when nothing of the worker is left. */
        CompletableFuture<Ending> ending();

        /** Starts to end the worker. Unless it has ended already, {@link #ending} then completes with {@code why}. */
        void abort(Ending why);

        /** Returns whether the worker has shown life since the last call. One that sends its own heartbeats never says so. */
        default boolean takeSignOfLife() {
            return false;
        }

        /** Whether its agent has begun a session, in which a later run can go on. */
        default boolean hasSession() {
            return false;
        }

        /** Whether it goes on when this server stops, for the next one to {@link #resume}. */
        default boolean outlivesServer() {
            return false;
        }

        /** Called once the run's end is in the log, so that the runtime can forget it. */
        default void recorded() {}
    }

    /** Returns why this runtime cannot run the agent's workers, or nothing if it can. */
    Optional<String> whyNotFor(String agentId, Agent agent);

    /** Returns the prefix that Workboard's tools have in their names, as this agent's model sees them. */
    default String toolPrefix(String agentId) {
        return "";
    }

    Run start(Job job) throws IOException;

    /** Whether this agent's workers run apart from any server, so that another can take them up. */
    default boolean runsElsewhere(String agentId) {
        return false;
    }

    /** Returns the run that an earlier server started for the card, if it may still be going on. */
    default Optional<Run> resume(Card card) {
        return Optional.empty();
    }

    /** Ends the workers that a server left behind when it died, and returns which they were. */
    default List<LaunchAccepted> endOrphans() {
        return List.of();
    }
}
