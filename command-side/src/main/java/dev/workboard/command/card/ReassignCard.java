package dev.workboard.command.card;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.PlanEvent.FailuresReset;
import dev.workboard.domain.card.Status;
import org.jspecify.annotations.Nullable;

/** Hands a card to another agent, by default with a clean record. A claim stays. */
public record ReassignCard(
        Target target,
        @Nullable String agentId,
        @Nullable Status status,
        boolean resetFailures,
        @Nullable String reason)
        implements Command<Card> {
    @Override
    public Card run(Call call) {
        CardWrite write = target.open(call);
        write.moveUnlessHeld(requireNonNullElse(status, write.card().status()))
                .edit(Fields.NONE.withDefault(Field.AGENT_ID, agentId));
        if (resetFailures) {
            write.add(new FailuresReset());
        }
        return write.comment(reason).commit();
    }
}
