package dev.workboard.command.card;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.PlanEvent.CardDecomposed;
import dev.workboard.domain.card.Status;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Splits a card into parts, and ends the work on the card itself. All of this happens, or none.
 *
 * @param after for each part, the numbers of the earlier parts that it waits for, counted from 1
 */
public record SplitCard(
        Target target,
        List<CardPatch> parts,
        List<List<Integer>> after,
        @Nullable String summary) implements Command<DecomposeCard.Decomposed> {
    @Override
    public DecomposeCard.Decomposed run(Call call) {
        DecomposeCard.requireCount(parts);
        Card whole = target.load(call);
        List<Card> earlier = call.existingCards(requireNonNullElse(whole.get(Field.CREATED_CARD_IDS), List.of()));
        if (whole.claim() == null && repeats(whole, earlier)) {
            return answer(call, requireNonNull(whole.get(Field.CREATED_CARD_IDS)));
        }
        if (whole.atGate()) {
            throw new Refusal(
                    Refusal.Reason.IN_REVIEW, "The card's work has been submitted, so it cannot be split now.");
        }
        Dependencies.setAside(call, target.open(call), "It was split into parts.")
                .commit();
        List<CardId> made = new ArrayList<>();
        for (CardPatch part : parts) {
            CardId id = create(call, whole, part, parentsOf(made)).id();
            if (made.contains(id)) {
                throw new Refusal(
                        Refusal.Reason.DUPLICATE_CHILD_KEY,
                        "Two of the children have the same idempotencyKey. Give each its own.");
            }
            made.add(id);
        }
        CardWrite.of(call, call.card(whole.id()))
                .edit(Fields.NONE
                        .with(Field.CREATED_CARD_IDS, List.copyOf(made))
                        .withDefault(Field.SUMMARY, summary))
                .add(new CardDecomposed(List.copyOf(made)))
                .commit();
        return answer(call, made);
    }

    private boolean repeats(Card whole, List<Card> earlier) {
        return earlier.size() == parts.size()
                && earlier.stream().allMatch(part -> whole.id().equals(part.get(Field.PART_OF)))
                && earlier.stream()
                        .sorted(Comparator.comparingLong(Card::number))
                        .map(Card::title)
                        .toList()
                        .equals(parts.stream()
                                .map(part -> part.fields().get(Field.TITLE))
                                .toList());
    }

    /** The parts also wait for whatever the whole waits for. Those of a plan that wait for nothing stay in the backlog, for a person to promote. */
    private static Card create(Call call, Card whole, CardPatch part, List<CardId> siblings) {
        List<Target> parents = Stream.concat(
                        siblings.stream(), call.guards().cards().readiness(whole).awaited().stream())
                .map(Target::of)
                .toList();
        Fields fields = DecomposeCard.inherited(whole, part).with(Field.PART_OF, whole.id());
        Status status = Boolean.TRUE.equals(whole.get(Field.PLAN))
                ? Status.BACKLOG
                : requireNonNullElse(part.status(), call.promotesItself(whole.board()) ? Status.READY : Status.TODO);
        Card created = new CreateCard(
                        part.with(fields).with(parents.isEmpty() || status != Status.READY ? status : Status.TODO),
                        parents)
                .run(call);
        return whole.id().equals(created.get(Field.PART_OF))
                ? created
                : CardWrite.of(call, created)
                        .edit(Fields.NONE.with(Field.PART_OF, whole.id()))
                        .commit();
    }

    private List<CardId> parentsOf(List<CardId> made) {
        return after.get(made.size()).stream()
                .distinct()
                .map(number -> {
                    if (number < 1 || number > made.size()) {
                        throw Refusal.invalid(
                                "children",
                                "after can name only earlier children, counted from 1, and child " + (made.size() + 1)
                                        + " names " + number + ".");
                    }
                    return made.get(number - 1);
                })
                .toList();
    }

    private DecomposeCard.Decomposed answer(Call call, List<CardId> ids) {
        return new DecomposeCard.Decomposed(
                call.card(target.id()), ids.stream().map(call::card).toList());
    }
}
