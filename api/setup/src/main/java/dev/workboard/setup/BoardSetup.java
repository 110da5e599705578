package dev.workboard.setup;

import static dev.workboard.client.Rpc.params;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.client.Backend;
import dev.workboard.client.CommandFailure;
import dev.workboard.client.Rpcs;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Text;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.board.Policy;
import dev.workboard.query.board.BoardSummary;
import dev.workboard.setup.project.Names;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Finds or makes the board for {@code init}.
 *
 * @param asked the board that the person has named, if any
 * @param review the review that they have asked for, if any
 * @param sharedFolder whether all agents work in one folder
 */
record BoardSetup(
        Consumer<String> out,
        @Nullable String asked,
        @Nullable String repository,
        Policy.@Nullable Review review,
        boolean sharedFolder) {
    private static final String FIRST = "work";
    private static final int CARD_USD = 5;
    private static final int DAY_USD = 20;
    private static final int DAY_RUNS = 100;

    BoardSetup {
        try {
            asked = asked == null ? null : BoardId.parse(asked).value();
        } catch (Refusal e) {
            throw new CommandFailure(String.valueOf(e.getMessage()), e);
        }
    }

    void refuseAnotherProjectsBoard(Backend backend) {
        BoardSummary board = asked == null ? null : boards(backend).get(asked);
        String theirs = board == null ? "" : repositoryOf(board);
        if (repository != null && !theirs.isEmpty() && !theirs.equals(repository)) {
            throw new CommandFailure(
                    "The cards of the board " + asked + " land in the repository " + theirs
                            + ". Name another board for this checkout, or leave out --board.",
                    null);
        }
    }

    /** Returns the board's id. A new board gets the usual review unless the person has asked for one. */
    String carryOut(Backend backend, boolean firstProject, Policy.Review usual) {
        Map<String, BoardSummary> boards = boards(backend);
        String id = choose(boards, firstProject);
        BoardSummary board = boards.get(id);
        if (board == null) {
            create(backend, id, requireNonNullElse(review, usual));
        } else {
            update(backend, id, board);
        }
        return id;
    }

    private String choose(Map<String, BoardSummary> boards, boolean firstProject) {
        if (asked != null || repository == null) {
            return asked == null ? FIRST : asked;
        }
        String name = repository.toLowerCase(Locale.ROOT).replaceFirst("^_+", "");
        return boards.entrySet().stream()
                .filter(board -> repositoryOf(board.getValue()).equals(repository)
                        && board.getValue().archivedAt() == null)
                .map(Map.Entry::getKey)
                .findFirst()
                .orElseGet(() ->
                        firstProject && !boards.containsKey(FIRST) ? FIRST : Names.free(name, boards::containsKey));
    }

    private void create(Backend backend, String id, Policy.Review approval) {
        ObjectNode wanted = params().put("id", id).put("expectedUpdatedAt", 0);
        // Agents that share a folder would get in each other's way.
        wanted.putObject("orchestration").put("autoDispatch", true).put("maxRunning", sharedFolder ? 1 : 4);
        wanted.putObject("policy")
                .put("repository", repository)
                .put("review", Text.word(approval))
                .set("retry", params())
                .putObject("budget")
                .put("cardUsd", CARD_USD)
                .put("dayUsd", DAY_USD)
                .put("dayRuns", DAY_RUNS);
        backend.call(Rpcs.UPSERT_BOARD, wanted);
        out.accept("The board " + id + " starts ready cards by itself, tries each 3 times, and has a budget of $"
                + CARD_USD + " a card and $" + DAY_USD + " a day, in at most " + DAY_RUNS + " runs.");
        if (repository != null) {
            out.accept("Its cards land in " + repository
                    + (approval == Policy.Review.NONE ? " with no review." : " once they are approved."));
        }
    }

    /** A board that exists keeps all but its review, since dispatching by itself would start all its ready cards. */
    private void update(Backend backend, String id, BoardSummary board) {
        if (review == null || review == board.review()) {
            out.accept("The board " + id + " exists, and was left as it is.");
        } else {
            ObjectNode change = params().put("id", id);
            change.putObject("policy").put("review", Text.word(review));
            backend.call(Rpcs.UPSERT_BOARD, change);
            out.accept("The board " + id + " exists. Its review is now " + Text.word(review) + ".");
        }
        if (repository != null && repositoryOf(board).isEmpty()) {
            out.accept("It has no repository, so its cards land nowhere. To change that, run:\n"
                    + "  workboard call boards.upsert '{\"id\": \"%s\", \"policy\": {\"repository\": \"%s\"}}'"
                            .formatted(id, repository));
        }
    }

    private static Map<String, BoardSummary> boards(Backend backend) {
        Map<String, BoardSummary> boards = new TreeMap<>();
        backend.read(Rpcs.BOARDS, params())
                .forEach(board -> boards.put(board.id().value(), board));
        return boards;
    }

    private static String repositoryOf(BoardSummary board) {
        return requireNonNullElse(board.repository(), "");
    }
}
