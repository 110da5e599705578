package dev.workboard.command.dispatch;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.card.CardWrite;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.RunEvent.LaunchPrepared;
import dev.workboard.domain.card.WorkerSessions;
import dev.workboard.domain.workspace.Workspace;
import dev.workboard.domain.workspace.WorkspaceAccess;
import org.jspecify.annotations.Nullable;

/**
 * Records that a worker is about to start, and where.
 *
 * @param workspace the card's workspace as prepared, if it has one
 * @param access adopted by a card that has no authority of its own
 */
public record PrepareLaunch(RunClaim claim, @Nullable Workspace workspace, WorkspaceAccess access)
        implements Command<Card> {
    @Override
    public Card run(Call call) {
        Card card = claim.card(call)
                .orElseThrow(() -> new Refusal(
                        Refusal.Reason.NOT_CLAIMED, "The card was taken away while its worker was being started."));
        return CardWrite.of(call, card)
                .edit(Fields.NONE
                        .withDefault(Field.WORKSPACE, workspace)
                        .with(Field.WORKSPACE_ACCESS, requireNonNullElse(card.get(Field.WORKSPACE_ACCESS), access)))
                .add(new LaunchPrepared(WorkerSessions.keyOf(card), "workboard:" + card.id() + ":" + card.updatedAt()))
                .commit();
    }
}
