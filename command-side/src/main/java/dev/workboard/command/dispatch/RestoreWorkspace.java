package dev.workboard.command.dispatch;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.card.CardWrite;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.workspace.Workspace;

/** Gives a card back the checkout that it named, after the worktree at this path was removed. */
public record RestoreWorkspace(CardId id, String worktree) implements Command<Boolean> {
    @Override
    public Boolean run(Call call) {
        Card card = call.findCard(id);
        Workspace prepared = card == null ? null : card.get(Field.WORKSPACE);
        if (card == null || prepared == null || !worktree.equals(prepared.path())) {
            return false;
        }
        CardWrite.of(call, card)
                .edit(Fields.NONE.with(
                        Field.WORKSPACE,
                        new Workspace(prepared.kind(), prepared.sourcePath(), prepared.sourceBranch(), null, null)))
                .commit();
        return true;
    }
}
