package dev.workboard.query.board;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.workboard.domain.board.Board;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.board.BoardSettings;
import dev.workboard.domain.board.Orchestration;
import dev.workboard.domain.board.Policy;
import dev.workboard.domain.session.SessionsSpec;
import java.util.Collection;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A board, stored or not, and how many cards it has. {@code updatedAt} is the latest of the board and its cards, and {@code settingsUpdatedAt} that of the stored board alone. */
public record BoardSummary(
        BoardId id,
        Board.@Nullable Kind kind,
        @Nullable SessionsSpec sessions,
        @JsonUnwrapped BoardSettings settings,
        @JsonUnwrapped CardCounts tally,
        @Nullable Long updatedAt,
        @Nullable Long settingsUpdatedAt,
        @Nullable Long archivedAt,
        @Nullable PolicyView policy) {

    /** Returns the repository in which the board's cards land, if they land anywhere. */
    public @Nullable String repository() {
        return policy == null ? null : policy.repository();
    }

    public Policy.Review review() {
        return requireNonNullElse(policy == null ? null : policy.review(), Policy.Review.NONE);
    }

    public boolean dispatchesByItself() {
        Orchestration orchestration = settings.orchestration();
        return orchestration != null && Boolean.TRUE.equals(orchestration.autoDispatch());
    }

    /** The default board, then by id every board that is stored or holds a card. */
    public static SortedSet<BoardId> ids(Collection<BoardId> stored, Collection<BoardId> withCards) {
        return Stream.of(List.of(BoardId.DEFAULT), stored, withCards)
                .flatMap(Collection::stream)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    public static BoardSummary of(BoardId id, @Nullable Board board, CardCounts tally, long latestCardUpdate) {
        long updatedAt = Math.max(latestCardUpdate, board == null ? 0 : board.updatedAt());
        SessionsSpec sessions = board == null ? null : board.sessions();
        return new BoardSummary(
                id,
                sessions == null ? null : Board.Kind.SESSIONS,
                sessions,
                board == null ? BoardSettings.NONE : board.settings(),
                tally,
                updatedAt == 0 ? null : updatedAt,
                board == null ? null : board.updatedAt(),
                board == null ? null : board.archivedAt(),
                PolicyView.of(Policy.of(board)));
    }
}
