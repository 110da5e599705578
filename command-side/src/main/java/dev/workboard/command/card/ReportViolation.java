package dev.workboard.command.card;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.card.WorkEvent.ProtocolViolated;
import org.jspecify.annotations.Nullable;

/** Fails a card whose worker stopped without completing or blocking it. A done card stays done. */
public record ReportViolation(
        Target target,
        @Nullable String detail,
        @Nullable String sessionKey,
        @Nullable String runId) implements Command<Card> {
    @Override
    public Card run(Call call) {
        CardWrite write = target.open(call);
        if (write.card().status() != Status.DONE) {
            write.move(Status.BLOCKED);
        }
        String why = requireNonNullElse(detail, "The worker stopped without completing or blocking the card.");
        return write.add(new ProtocolViolated(why, call.newId(), sessionKey, runId, write.notification()))
                .commit();
    }
}
