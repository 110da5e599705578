package dev.workboard.setup.checkout;

import static dev.workboard.client.Rpc.params;
import static java.util.stream.Collectors.joining;

import dev.workboard.client.Backend;
import dev.workboard.client.CommandFailure;
import dev.workboard.client.PlainText;
import dev.workboard.client.Rpcs;
import dev.workboard.protocol.repository.RepositoryOperations.RepositoryView;
import dev.workboard.query.board.BoardSummary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The boards, with the repositories in which their cards land. This finds the board for a command, and says where it leads. */
public record BoardResolver(List<BoardSummary> boards, List<RepositoryView> repositories) {
    /** The board that {@code init} makes first. */
    private static final String FIRST_BOARD = "work";

    public static BoardResolver of(Backend backend) {
        return new BoardResolver(backend.read(Rpcs.BOARDS, params()), backend.read(Rpcs.REPOSITORIES, params()));
    }

    public BoardSummary board(String wanted) {
        return boards.stream()
                .filter(board -> id(board).equalsIgnoreCase(wanted))
                .findFirst()
                .orElseThrow(() -> new CommandFailure(
                        "There is no board " + wanted + ". Run workboard init, or choose one with --board.", null));
    }

    /** Returns the board that is asked for, or else the one for the folder in which the command was typed. */
    public BoardSummary choose(@Nullable String asked, @Nullable String folder) {
        return asked != null
                ? board(asked)
                : Optional.ofNullable(folder)
                        .map(Path::of)
                        .flatMap(Checkout::around)
                        .map(this::boardOf)
                        .orElseGet(this::defaultBoard);
    }

    /** Returns the board for a command that is typed outside any checkout. */
    private BoardSummary defaultBoard() {
        List<BoardSummary> gated =
                boards.stream().filter(board -> board.repository() != null).toList();
        return gated.size() == 1 ? gated.get(0) : board(FIRST_BOARD);
    }

    /** Returns the board that lands in the checkout itself, or else in one of its remotes. Of several, that of its branch wins. */
    BoardSummary boardOf(Checkout checkout) {
        List<BoardSummary> found = boards.stream()
                .filter(board -> board.archivedAt() == null && landsIn(board, checkout))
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
                            + found.stream().map(BoardResolver::id).collect(joining(", "))
                            + ". Choose one with --board.",
                    null);
        }
        return found.get(0);
    }

    /** Whether a board's cards land in the checkout itself, or in one of its remotes. */
    public boolean landsIn(BoardSummary board, Checkout checkout) {
        return !url(board).isEmpty() && (checkout.isAt(url(board)) || checkout.hasRemote(url(board)));
    }

    private static List<BoardSummary> preferring(List<BoardSummary> boards, Predicate<BoardSummary> better) {
        List<BoardSummary> preferred = boards.stream().filter(better).toList();
        return preferred.isEmpty() ? boards : preferred;
    }

    /** Returns the lines that say where a board's cards land, and what is surprising about that branch. */
    public List<String> describe(BoardSummary board) {
        if (repository(board).isEmpty()) {
            return List.of();
        }
        String branch = branch(board);
        List<String> lines = new ArrayList<>();
        lines.add("Repository " + board.repository() + " (" + url(board) + "), branch " + branch + ", board "
                + id(board) + ".");
        Optional<Checkout> source = Checkout.at(url(board));
        source.flatMap(checkout -> checkout.lagOf(branch))
                .ifPresent(lag -> lines.add(branch + " is " + lag.commits()
                        + (lag.commits() == 1 ? " commit" : " commits") + " behind " + lag.upstream()
                        + ". The work starts from " + branch + " as it is, so pull if it needs them."));
        List<String> failing = repository(board).map(RepositoryView::failing).orElse(List.of());
        if (!failing.isEmpty()) {
            lines.add("At the last run on " + branch + ", these failed: "
                    + String.join(", ", failing)
                    + ". Until they pass, only a change that mends them can land. workboard doctor says more.");
        }
        return lines.stream().map(PlainText::oneLine).toList();
    }

    private Optional<RepositoryView> repository(BoardSummary board) {
        return repositories.stream()
                .filter(repository -> repository.name().equals(board.repository()))
                .findFirst();
    }

    private String url(BoardSummary board) {
        return repository(board).map(RepositoryView::url).orElse("");
    }

    private String branch(BoardSummary board) {
        return repository(board).map(RepositoryView::branch).orElse("");
    }

    private static String id(BoardSummary board) {
        return board.id().value();
    }
}
