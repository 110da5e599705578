package dev.workboard.workers.runtime;

import dev.workboard.command.dispatch.Interruption;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.RunEvent.LaunchAccepted;
import dev.workboard.domain.session.Session;
import dev.workboard.node.config.Settings;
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
        public Optional<String> whyNotFor(String agentId, Settings.Agent agent) {
            return Optional.of("No server is running, and only a server starts workers.");
        }

        @Override
        public Run start(Job job) {
            throw new IllegalStateException("dispatch starts nothing without a runtime");
        }
    };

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
            String prompt,
            String claimToken,
            Path folder,
            boolean scratch,
            @Nullable String provider,
            @Nullable String model,
            Settings.Agent agent,
            RunAccounts accounts,
            List<String> setup,
            boolean reviews) {
        @Override
        public String toString() {
            return "job for " + cardId; // never the token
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

        /** Whether it goes on when this server stops, for the next one to {@link #resume}. */
        default boolean outlivesServer() {
            return false;
        }

        /** Called once the run's end is in the log, so that the runtime can forget it. */
        default void recorded() {}
    }

    /** Returns why this runtime cannot run the agent's workers, or nothing if it can. */
    Optional<String> whyNotFor(String agentId, Settings.Agent agent);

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
