package dev.workboard.command.dispatch;

import dev.workboard.domain.board.Board;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.rule.Hold;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What only the host knows about starting a card: whether its workspace is allowed, and whether a runtime serves its agent. */
public interface Admission {
    List<Hold> holds(Card card, @Nullable Board board, String agentId);

    /** Returns the agents on which the card might start, the most fitting first. There is at least one. */
    default List<String> agentsFor(Card card) {
        return List.of(card.assignee());
    }

    /** Whether a card of this assignee that lacks full authority is refused whichever folder it names. */
    default boolean refusesEveryFolder(String assignee) {
        return false;
    }

    /** Returns the board's cards that have a worker here. One that has ended its card may not have reported its usage yet. */
    default Set<CardId> withWorkers(BoardId board) {
        return Set.of();
    }
}
