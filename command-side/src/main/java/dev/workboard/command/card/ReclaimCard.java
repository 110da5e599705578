package dev.workboard.command.card;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Comment;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.card.WorkEvent.CardReclaimed;
import org.jspecify.annotations.Nullable;

/** Takes a card away from its worker, which counts as no failure, and then settles it. */
public record ReclaimCard(
        Target target, @Nullable Status status, @Nullable String reason) implements Command<Card> {
    @Override
    public Card run(Call call) {
        CardWrite write = target.open(call);
        Status current = write.card().status();
        write.add(new CardReclaimed(
                        new Comment.Remark(call.newId(), requireNonNullElse(reason, "Reclaimed from its worker."))))
                .moveUnlessHeld(requireNonNullElse(status, current == Status.RUNNING ? Status.READY : current));
        return Dependencies.settle(call, write.commit());
    }
}
