package dev.workboard.command.plan;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.card.ArchiveCard;
import dev.workboard.command.card.Target;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.rule.Plan;
import org.jspecify.annotations.Nullable;

/**
 * Discards a plan on which no work has started, and archives its card. A repeat changes nothing.
 *
 * @param version that of the plan which the person saw
 */
public record RejectPlan(CardId id, @Nullable String version) implements Command<Card> {
    @Override
    public Card run(Call call) {
        Plan plan = Plans.load(call, id);
        if (plan.whole().archived() && Plan.isMissing(plan.whole())) {
            return plan.whole();
        }
        Plans.requireCurrent(plan, version);
        Plans.discard(call, plan);
        return new ArchiveCard(Target.of(id), true).run(call);
    }
}
