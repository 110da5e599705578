package dev.workboard.cli.gate;

import static dev.workboard.cli.backend.Params.params;
import static java.util.stream.Collectors.joining;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.terminal.CommandFailure;
import dev.workboard.cli.terminal.Terminal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** The boards, with the repositories in which their cards land. This finds the board for a command, and says where it leads. */
record Destinations(List<JsonNode> boards, List<JsonNode> repositories) {
    /** The board that {@code init} makes first. */
    private static final String FIRST_BOARD = "work";

    static Destinations of(Backend backend) {
        return new Destinations(list(backend, "boards"), list(backend, "repositories"));
    }

    private static List<JsonNode> list(Backend backend, String things) {
        return backend.call("workboard." + things + ".list", params())
                .path(things)
                .valueStream()
                .toList();
    }

    JsonNode board(String wanted) {
        return boards.stream()
                .filter(board -> id(board).equalsIgnoreCase(wanted))
                .findFirst()
                .orElseThrow(() -> new CommandFailure(
                        "There is no board " + wanted + ". Run workboard init, or choose one with --board.", null));
    }

    /** Returns the board for a command that is typed outside any checkout. */
    JsonNode defaultBoard() {
        List<JsonNode> gated = boards.stream()
                .filter(board -> board.path("policy").has("repository"))
                .toList();
        return gated.size() == 1 ? gated.get(0) : board(FIRST_BOARD);
    }

    /** Returns the board that lands in the checkout itself, or else in one of its remotes. Of several, that of its branch wins. */
    JsonNode boardOf(Checkout checkout) {
        List<JsonNode> found = boards.stream()
                .filter(board -> !board.has("archivedAt") && landsIn(board, checkout))
                .toList();
        if (found.isEmpty()) {
            throw new CommandFailure(
                    "No board lands its cards in this checkout. Run workboard init here, or choose a board with --board.",
                    null);
        }
        found = preferring(found, board -> checkout.isAt(url(board)));
        String branch = checkout.branch();
        found = preferring(found, board -> branch(board).equals(branch));
        if (found.stream().map(this::repository).distinct().count() == 1) {
            found = preferring(found, board -> id(board).equals(FIRST_BOARD));
        }
        if (found.size() > 1) {
            throw new CommandFailure(
                    "Several boards land their cards in this checkout: "
                            + found.stream().map(Destinations::id).collect(joining(", "))
                            + ". Choose one with --board.",
                    null);
        }
        return found.get(0);
    }

    /** Whether a board's cards land in the checkout itself, or in one of its remotes. */
    boolean landsIn(JsonNode board, Checkout checkout) {
        return !url(board).isEmpty() && (checkout.isAt(url(board)) || checkout.hasRemote(url(board)));
    }

    private static List<JsonNode> preferring(List<JsonNode> boards, Predicate<JsonNode> better) {
        List<JsonNode> preferred = boards.stream().filter(better).toList();
        return preferred.isEmpty() ? boards : preferred;
    }

    /** Returns the lines that say where a board's cards land, and what is surprising about that branch. */
    List<String> describe(JsonNode board) {
        if (repository(board).isMissingNode()) {
            return List.of();
        }
        String branch = branch(board);
        List<String> lines = new ArrayList<>();
        lines.add("Repository " + repository(board).path("name").asString() + " (" + url(board) + "), branch " + branch
                + ", board " + id(board) + ".");
        Optional<Checkout> source = Checkout.at(url(board));
        source.flatMap(checkout -> checkout.lagOf(branch))
                .ifPresent(lag -> lines.add(branch + " is " + lag.commits()
                        + (lag.commits() == 1 ? " commit" : " commits") + " behind " + lag.upstream()
                        + ". The work starts from " + branch + " as it is, so pull if it needs them."));
        JsonNode failing = repository(board).path("failing");
        if (!failing.isEmpty()) {
            lines.add("At the last run on " + branch + ", these failed: "
                    + failing.valueStream().map(JsonNode::asString).collect(joining(", "))
                    + ". Until they pass, only a change that mends them can land. workboard doctor says more.");
        }
        return lines.stream().map(Terminal::oneLine).toList();
    }

    private JsonNode repository(JsonNode board) {
        JsonNode name = board.at("/policy/repository");
        return repositories.stream()
                .filter(repository -> repository.path("name").equals(name))
                .findFirst()
                .orElse(MissingNode.getInstance());
    }

    private String url(JsonNode board) {
        return repository(board).path("url").asString("");
    }

    private String branch(JsonNode board) {
        return repository(board).path("branch").asString("");
    }

    private static String id(JsonNode board) {
        return board.path("id").asString();
    }
}
