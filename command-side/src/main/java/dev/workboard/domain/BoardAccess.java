package dev.workboard.domain;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The boards that a caller may know of.
 *
 * @param only their ids; null stands for all boards
 */
public record BoardAccess(@Nullable List<String> only) {
    public static final BoardAccess ALL = new BoardAccess(null);

    public boolean isLimited() {
        return only != null;
    }

    public boolean includes(String boardId) {
        return only == null || only.contains(boardId);
    }

    /** Refuses another board in the same words, whether or not it exists. */
    public void require(String boardId) {
        if (!includes(boardId)) {
            throw refusal("cannot use the board " + boardId + ". Name one of its own");
        }
    }

    /** Refuses what does not belong to any one board, such as the whole log. */
    public void requireAll() {
        if (isLimited()) {
            throw refusal("cannot use what all boards share. Use a key without that limit");
        }
    }

    private Refusal refusal(String rest) {
        return new Refusal(
                Refusal.Reason.LIMITED_KEY,
                "This key is limited to " + String.join(", ", requireNonNull(only)) + ", and " + rest + ".");
    }
}
