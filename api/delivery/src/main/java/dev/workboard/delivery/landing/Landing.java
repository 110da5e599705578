package dev.workboard.delivery.landing;

import dev.workboard.delivery.repository.Project;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * A way in which checked changes reach a branch. It records in the log what it means to do before it does it, and a change has landed only
 * once it is read back from the branch. So a crash at any point lands a change exactly once.
 */
public interface Landing {
    /** Returns the commits as which some waiting cards are on the branch already. */
    Map<CardId, String> readBack(Project project, List<Card> waiting, String tip) throws IOException;

    /**
     * Tries to land a batch that has passed, and returns whether the branch now has it. It returns false if the batch is outdated, because the
     * branch has moved or a change was withdrawn, and throws if the branch refuses it.
     */
    boolean land(Project project, Batch batch) throws IOException;
}
