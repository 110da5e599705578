package dev.workboard.delivery.check;

import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.RunnerId;
import dev.workboard.query.bus.Queries;
import dev.workboard.query.gate.ReadPolicy;
import dev.workboard.workers.fleet.RemoteChecks;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Decides which runners may run one request's checks, and says why when none may. */
final class EligibleRunners implements Predicate<RemoteChecks.Checker> {
    private final CheckRequest request;
    private final Queries queries;
    private final Map<String, Boolean> landsHere = new HashMap<>();
    private final Map<RunnerId, Checks.CannotRun> unable = new LinkedHashMap<>();

    EligibleRunners(CheckRequest request, Queries queries) {
        this.request = request;
        this.queries = queries;
    }

    /** Passes over a runner that has tried and could not run the checks. */
    void passOver(RunnerId runner, Checks.CannotRun why) {
        unable.put(runner, why);
    }

    @Override
    public boolean test(RemoteChecks.Checker runner) {
        return mayRead(runner) && hasNotWorkedOnIt(runner) && hasDefinition(runner) && !unable.containsKey(runner.id());
    }

    /** A key that is limited to some boards gets their cards, and the branches on which they land. */
    private boolean mayRead(RemoteChecks.Checker runner) {
        List<String> boards = runner.boards().only();
        return boards == null
                || (request.cards().isEmpty()
                        ? boards.stream().anyMatch(board -> landsHere.computeIfAbsent(board, this::landsHere))
                        : request.cards().stream()
                                .allMatch(card -> boards.contains(card.board().value())));
    }

    private boolean landsHere(String board) {
        return request.project()
                .name()
                .equals(queries.ask(new ReadPolicy(new BoardId(board))).join().repository());
    }

    private boolean hasNotWorkedOnIt(RemoteChecks.Checker runner) {
        return request.cards().stream()
                .noneMatch(card -> card.worktree() != null && card.worktree().wasLentTo(runner.id()));
    }

    private boolean hasDefinition(RemoteChecks.Checker runner) {
        String bound = request.project().definition();
        return bound == null || bound.equals(runner.definition());
    }

    /** Only what holds every card of the repository is a {@link Checks.CannotRun}. */
    IOException whyNoneOf(List<RemoteChecks.Checker> runners) {
        String repository = request.project().name();
        List<RemoteChecks.Checker> admitted =
                runners.stream().filter(this::mayRead).toList();
        if (!unable.isEmpty()) {
            return unable.values().iterator().next();
        }
        if (admitted.isEmpty() && (runners.isEmpty() || request.cards().size() < 2)) {
            return new Checks.CannotRun("No runner that checks " + repository + " is online"
                    + (runners.isEmpty() ? "" : " with a key for its board")
                    + ". Start one that has runner.checks." + repository
                    + " in its settings, and a key made with --runner --checks.");
        }
        if (admitted.stream().anyMatch(this::hasNotWorkedOnIt)) {
            return new IOException(
                    "The runners that check " + repository + " have changed meanwhile, so the checks begin again.");
        }
        return new IOException(
                request.cards().size() > 1
                        ? "No one runner may check all the changes in the queue's batch, so they are checked apart."
                        : "Each runner that checks " + repository
                                + " has worked on this card, and none may check its own work. Start another with a key made with --runner --checks.");
    }
}
