package dev.workboard.command.usage;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.card.Target;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Usage;
import org.jspecify.annotations.Nullable;

/** Records the usage that an agent reports of its own work. It may do so after it has completed the card, too. */
public record ReportUsage(
        Target target, @Nullable String agentId, @Nullable String model, Usage usage)
        implements Command<ReportUsage.Reported> {
    public record Reported(Card card, boolean budgetSpent) {}

    @Override
    public Reported run(Call call) {
        Card card = target.load(call);
        boolean spent = new RecordUsage(
                        card.id(), card.board(), requireNonNullElse(agentId, card.owner()), model, null, usage)
                .run(call);
        return new Reported(call.card(card.id()), spent);
    }
}
