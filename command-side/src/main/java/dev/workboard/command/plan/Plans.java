package dev.workboard.command.plan;

import dev.workboard.command.Call;
import dev.workboard.command.card.CardWrite;
import dev.workboard.command.card.DeleteCard;
import dev.workboard.command.card.Target;
import dev.workboard.domain.Actor;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.rule.Plan;
import org.jspecify.annotations.Nullable;

/** The checks and steps that the answers to a plan share. */
final class Plans {
    private Plans() {}

    /** Loads a plan for a caller who may answer it: a person who can see all its parts. */
    static Plan load(Call call, CardId id) {
        Card whole = call.card(id);
        if (call.actor().type() == Actor.Type.AGENT) {
            throw new Refusal(Refusal.Reason.NOT_PERMITTED, "Only a person can answer a plan.");
        }
        Plan plan = new Plan(
                whole,
                call.cards(call.guards().links().linkingTo(id)).stream()
                        .filter(card -> id.equals(card.get(Field.PART_OF)))
                        .toList());
        if (plan.parts().size() < whole.parts().total()) {
            throw new Refusal(
                    Refusal.Reason.LIMITED_KEY,
                    "Some parts of " + whole.describe() + " are on boards that this key cannot use.");
        }
        return plan;
    }

    /** Refuses unless there is a plan to answer, and it is the one that the caller saw. */
    static void requireCurrent(Plan plan, @Nullable String version) {
        String card = plan.whole().describe();
        if (plan.whole().archived()) {
            throw new Refusal(Refusal.Reason.ARCHIVED, card + " is archived. Restore it first.");
        }
        if (plan.parts().isEmpty()) {
            throw new Refusal(Refusal.Reason.NO_PLAN, card + " has no parts, so there is no plan to answer.");
        }
        if (version != null && !version.equals(plan.version())) {
            throw new Refusal(
                    Refusal.Reason.PLAN_REPLACED, card + " has another plan than the one you saw. Read that one.");
        }
    }

    /** Deletes the parts that the planner made and frees any others, or refuses if work on any has started. It returns the whole. */
    static Card discard(Call call, Plan plan) {
        Card whole = plan.whole();
        if (!Boolean.TRUE.equals(whole.get(Field.PLAN))) {
            throw new Refusal(
                    Refusal.Reason.NO_PLAN,
                    whole.describe() + " was not made with plan, so its parts are no planner's. Edit them one by one.");
        }
        if (!plan.started().isEmpty()) {
            throw new Refusal(
                    Refusal.Reason.PLAN_STARTED,
                    "Work on the part " + plan.started().get(0).describe()
                            + " has started, so the plan stays. Edit or archive the parts that you do not want.");
        }
        for (Card part : plan.parts()) {
            if (plan.madeByPlanner(part)) {
                new DeleteCard(Target.of(part.id())).run(call);
            } else {
                CardWrite.of(call, call.card(part.id()))
                        .edit(Fields.NONE.with(Field.PART_OF, null))
                        .commit();
            }
        }
        return CardWrite.of(call, call.card(whole.id()))
                .edit(Fields.NONE.with(Field.CREATED_CARD_IDS, null).with(Field.SUMMARY, null))
                .commitIfChanged();
    }
}
