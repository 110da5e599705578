package dev.workboard.command.card;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.notification.Unsubscribe;
import dev.workboard.domain.Values;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.PlanEvent.CardDeleted;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Deletes a card with the links and subscriptions to it. Its history stays in the log. */
public record DeleteCard(Target target) implements Command<DeleteCard.Deleted> {

    public record Deleted(boolean deleted, @Nullable List<ReferenceUpdate> referenceUpdates) {}

    /** A card that lost its links to the deleted one. */
    public record ReferenceUpdate(CardId id, long previousUpdatedAt, long updatedAt) {}

    @Override
    public Deleted run(Call call) {
        if (call.findCard(target.id()) == null) {
            return new Deleted(false, null);
        }
        CardId id = target.load(call).id();
        List<ReferenceUpdate> updates = new ArrayList<>();
        Call across = call.acrossBoards();
        for (Card other : across.cards(Values.without(call.guards().links().linkingTo(id), id::equals))) {
            Card unlinked = Dependencies.removeLinks(across, other, link -> id.equals(link.targetCardId()));
            if (unlinked.updatedAt() != other.updatedAt() && call.findCard(other.id()) != null) {
                updates.add(new ReferenceUpdate(other.id(), other.updatedAt(), unlinked.updatedAt()));
            }
        }
        call.guards().subscriptionsTo(id).forEach(subscription -> new Unsubscribe(subscription).run(across));
        Card last = call.card(id);
        call.write(Card.STREAM, id.value(), List.of(new CardDeleted()));
        PartsRollup.follow(call, last, null);
        // The parts leave only now, since the last open one to leave would else finish the card.
        for (Card part : across.cards(call.guards().links().linkingTo(id))) {
            Card freed = CardWrite.of(across, part)
                    .edit(Fields.NONE.with(Field.PART_OF, null))
                    .commit();
            if (call.findCard(part.id()) != null) {
                updates.add(new ReferenceUpdate(part.id(), part.updatedAt(), freed.updatedAt()));
            }
        }
        return new Deleted(true, updates.isEmpty() ? null : updates);
    }
}
