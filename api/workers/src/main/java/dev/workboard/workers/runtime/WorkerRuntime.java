package dev.workboard.workers.runtime;

import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.RunEvent.LaunchAccepted;
import dev.workboard.domain.session.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Runs workers. Dispatch decides what starts and records what happens; a runtime only starts, aborts and reports. */
public interface WorkerRuntime {
    /** Where no server runs, nothing can start. */
    WorkerRuntime NONE = new WorkerRuntime() {
        @Override
        public Optional<String> whyNotFor(String agentId) {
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
     * @param scratch whether the folder is only one made for want of another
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
            @Nullable String model) {
        @Override
        public String toString() {
            return "job for " + cardId; // never the token
        }
    }

    /** How a run ended, and in words why, unless that was cleanly. */
    record Ending(Session.Run outcome, @Nullable String failure) {}

    /** A worker that has started. */
    interface Run {
        /** Its real session key and run id. */
        LaunchAccepted accepted();

        /** Completes when nothing of the worker is left. */
        CompletableFuture<Ending> ending();

        /** Ends the worker soon. Unless it has ended already, this is then its ending. */
        void abort(Ending why);

        /** Whether it goes on when this server stops, for the next one to {@link #resume}. */
        default boolean outlivesServer() {
            return false;
        }

        /** Its end is in the log. */
        default void recorded() {}
    }

    /** Empty if this runtime serves the agent. */
    Optional<String> whyNotFor(String agentId);

    /** What stands before the name of each of our tools, as this agent's model sees them. */
    default String toolPrefix(String agentId) {
        return "";
    }

    Run start(Job job) throws IOException;

    /** Whether this agent's workers run apart from any server, so that another can take them up. */
    default boolean runsElsewhere(String agentId) {
        return false;
    }

    /** The run of a card that an earlier server started, if it may still be there. */
    default Optional<Run> resume(Card card) {
        return Optional.empty();
    }

    /** Ends the workers that a server which died has left behind, and says which they were. */
    default List<LaunchAccepted> endOrphans() {
        return List.of();
    }
}
