package dev.workboard.query.card;

import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.rule.Plan;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a card's parts as a person needs them to approve its plan. */
public record ReadPlan(CardId id) implements Query<ReadPlan.PlanView> {
    private static final int MOST_PARTS = 200;

    public record PlanView(String version, boolean awaitsApproval, List<PlannedPart> parts) {}

    /** {@code after} holds the numbers of the listed parts that this one waits for, counted from 1. */
    public record PlannedPart(
            CardId id, String title, @Nullable String notes, List<Integer> after) {}

    @Override
    public PlanView run(Lookup views) {
        Plan plan = new Plan(
                views.card(id),
                views.sql()
                        .list(
                                "SELECT id FROM cards WHERE part_of = ? AND archived = 0 ORDER BY status, position, number LIMIT ?",
                                row -> views.card(new CardId(row.getString(1))),
                                id.value(),
                                MOST_PARTS));
        List<CardId> ids = plan.parts().stream().map(Card::id).toList();
        return new PlanView(
                plan.version(),
                plan.awaitsApproval(),
                plan.parts().stream()
                        .map(part -> new PlannedPart(part.id(), part.title(), part.get(Field.NOTES), after(part, ids)))
                        .toList());
    }

    private static List<Integer> after(Card part, List<CardId> ids) {
        return part.parents().stream()
                .filter(ids::contains)
                .map(parent -> ids.indexOf(parent) + 1)
                .toList();
    }
}
