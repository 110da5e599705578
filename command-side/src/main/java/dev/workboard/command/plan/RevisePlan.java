package dev.workboard.command.plan;

import static java.util.stream.Collectors.joining;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.card.AddComment;
import dev.workboard.command.card.PromoteCard;
import dev.workboard.command.card.Target;
import dev.workboard.domain.Text;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.rule.Plan;
import org.jspecify.annotations.Nullable;

/**
 * Discards a plan on which no work has started, and makes its card ready for the planner again. A repeat changes nothing
 * while the new plan is being made.
 *
 * @param version that of the plan which the person saw
 * @param comment says what must change
 */
public record RevisePlan(CardId id, @Nullable String version, String comment) implements Command<Card> {
    private static final int LONGEST_OUTLINE = 2000;

    @Override
    public Card run(Call call) {
        Plan plan = Plans.load(call, id);
        String request = "Make a new plan. " + comment;
        if (Plan.isMissing(plan.whole())
                && plan.whole().records().comments().stream()
                        .anyMatch(earlier -> earlier.body().equals(request))) {
            return plan.whole();
        }
        Plans.requireCurrent(plan, version);
        Plans.discard(call, plan);
        String outline =
                "The last plan had: " + plan.parts().stream().map(Card::title).collect(joining("; "));
        new AddComment(Target.of(id), Text.cut(outline, LONGEST_OUTLINE)).run(call);
        return new PromoteCard(Target.of(id), false, request).run(call);
    }
}
