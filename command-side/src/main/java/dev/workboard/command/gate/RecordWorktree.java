package dev.workboard.command.gate;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.card.CardWrite;
import dev.workboard.domain.SecretHash;
import dev.workboard.domain.Text;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.RecordEvent;
import dev.workboard.domain.card.WorkerLog;
import dev.workboard.domain.card.WorktreeEvent;
import org.jspecify.annotations.Nullable;

/**
 * Records what has happened to a card's worktree, and returns whether it did.
 *
 * @param run the token of the run's claim, if the event is about a run. It is not recorded once a later run has the card.
 */
public record RecordWorktree(CardId id, @Nullable SecretHash run, WorktreeEvent event) implements Command<Boolean> {
    @Override
    public Boolean run(Call call) {
        Card card = call.findCard(id);
        if (card == null || (run != null && !run.equals(card.launchToken()))) {
            return false;
        }
        CardWrite write = CardWrite.of(call, card).add(event);
        if (event instanceof WorktreeEvent.WorktreeKept kept) {
            write.add(new RecordEvent.CommentAdded(
                    call.newId(),
                    Text.cut(
                            "The worktree " + kept.folder() + " is kept, because it holds edits that have not landed: "
                                    + Text.some(kept.paths(), 10)
                                    + ". Move the card to ready to go on with them, or delete the folder.",
                            2000)));
        } else if (event instanceof WorktreeEvent.WorktreeLost) {
            write.log(
                    WorkerLog.Level.WARNING,
                    "The card's worktree is gone, and with it any work that was not yet submitted.",
                    null,
                    null);
        }
        write.commit();
        return true;
    }
}
