package dev.workboard.command.plan;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.card.PromoteCard;
import dev.workboard.command.card.Target;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.rule.Plan;
import org.jspecify.annotations.Nullable;

/**
 * Makes the proposed parts of a plan ready. A repeat finds none, and changes nothing.
 *
 * @param version that of the plan which the person saw
 */
public record ApprovePlan(CardId id, @Nullable String version) implements Command<Card> {
    @Override
    public Card run(Call call) {
        Plan plan = Plans.load(call, id);
        Plans.requireCurrent(plan, version);
        plan.proposed().forEach(part -> new PromoteCard(Target.of(part.id()), false, null).run(call));
        return call.card(id);
    }
}
