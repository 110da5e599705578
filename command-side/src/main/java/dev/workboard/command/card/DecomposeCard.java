package dev.workboard.command.card;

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
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Splits a card into children that wait for it, and by default completes it. All of this happens, or none. */
public record DecomposeCard(
        Target target, List<CardPatch> children, @Nullable String summary, boolean completeParent)
        implements Command<DecomposeCard.Decomposed> {
    public static final int MAX_CHILDREN = 20;
    public static final int KEY_LIMIT = 160;

    public record Decomposed(Card parent, List<Card> children) {}

    @Override
    public Decomposed run(Call call) {
        requireCount(children);
        Card parent = target.load(call);
        List<CardId> earlier = requireNonNullElse(parent.get(Field.CREATED_CARD_IDS), List.of());
        if (completeParent && parent.status() == Status.DONE && repeats(call, parent, earlier)) {
            return new Decomposed(parent, earlier.stream().map(call::card).toList());
        }
        Set<CardId> made = new LinkedHashSet<>();
        for (CardPatch child : children) {
            if (!made.add(createChild(call, parent, child, made))) {
                throw new Refusal(
                        Refusal.Reason.DUPLICATE_CHILD_KEY,
                        "Two of the children have the same idempotencyKey. Give each its own.");
            }
        }
        List<CardId> ids = List.copyOf(made);
        Card finished = completeParent
                ? new CompleteCard(Target.of(parent.id()), summary, null, null, List.of(), ids, null).run(call)
                : keepOpen(call, ids);
        return new Decomposed(
                CardWrite.of(call, finished).add(new CardDecomposed(ids)).commit(),
                ids.stream().map(call::card).toList());
    }

    static void requireCount(List<CardPatch> children) {
        if (children.isEmpty() || children.size() > MAX_CHILDREN) {
            throw new Refusal(
                    Refusal.Reason.CHILD_COUNT,
                    "children must list 1 to " + MAX_CHILDREN + " cards, not " + children.size() + ".");
        }
    }

    /** Whether the card's latest children were created from just these requests. Children with keys are found by those. */
    private boolean repeats(Call call, Card parent, List<CardId> earlier) {
        return earlier.size() == children.size()
                && parent.children().containsAll(earlier)
                && IntStream.range(0, earlier.size())
                        .allMatch(i -> children.get(i).fields().get(Field.IDEMPOTENCY_KEY) == null
                                && sameRequest(
                                        call,
                                        earlier.get(i),
                                        children.get(i).with(inherited(parent, children.get(i)))));
    }

    static Fields inherited(Card parent, CardPatch child) {
        return child.fields()
                .with(Field.CREATED_BY, parent.id())
                .withDefault(Field.BOARD_ID, parent.get(Field.BOARD_ID))
                .withDefault(Field.TENANT, parent.get(Field.TENANT));
    }

    private static CardId createChild(Call call, Card parent, CardPatch patch, Set<CardId> siblings) {
        Fields fields = inherited(parent, patch);
        String parentKey = parent.get(Field.IDEMPOTENCY_KEY);
        if (parentKey != null && fields.get(Field.IDEMPOTENCY_KEY) == null) {
            fields = withDerivedKey(call, parentKey, patch.with(fields), siblings);
        }
        Card child = new CreateCard(patch.with(fields), List.of(Target.of(parent.id()))).run(call);
        if (!child.parents().contains(parent.id())) {
            Dependencies.link(call, call.card(parent.id()), child);
        }
        return child.id();
    }

    /**
     * Gives a child an idempotency key made from its parent's and a number. A repeated call gets the key of the child
     * that was created from the same request, and a different child gets the next free number.
     */
    private static Fields withDerivedKey(Call call, String parentKey, CardPatch child, Set<CardId> siblings) {
        for (int n = 1; ; n++) {
            String key = parentKey + ":child:" + n;
            if (key.length() > KEY_LIMIT) {
                return child.fields();
            }
            Fields keyed = child.fields().with(Field.IDEMPOTENCY_KEY, key);
            CardId holder = CreateCard.withSameKey(call, keyed).map(Card::id).orElse(null);
            if (holder == null
                    ? n > siblings.size()
                    : (!siblings.contains(holder) && sameRequest(call, holder, child.with(keyed)))) {
                return keyed;
            }
        }
    }

    private static boolean sameRequest(Call call, CardId existing, CardPatch child) {
        CreateCard request = new CreateCard(child, List.of(Target.of(existing)));
        return call.creationOf(existing)
                .filter(created -> created.status() == request.firstStatus(call)
                        && created.fields()
                                .without(Field.WORKSPACE_ACCESS)
                                .equals(request.fields().without(Field.WORKSPACE_ACCESS)))
                .isPresent();
    }

    private Card keepOpen(Call call, List<CardId> ids) {
        CardWrite write = CardWrite.of(call, call.card(target.id()));
        write.edit(Fields.NONE.with(Field.CREATED_CARD_IDS, ids).withDefault(Field.SUMMARY, summary));
        return (write.card().status().isUnplanned() ? write.move(Status.TODO) : write).commit();
    }
}
