package dev.workboard.command.dispatch;

import dev.workboard.domain.board.Board;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.rule.Hold;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What only the host knows about starting a card: whether its workspace is allowed, and whether a runtime serves its agent. */
public interface Admission {
    List<Hold> holds(Card card, @Nullable Board board);

    /** Whether a card of this assignee that lacks full authority is refused whichever folder it names. */
    default boolean refusesEveryFolder(String assignee) {
        return false;
    }
}
