package dev.workboard.command.card;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.guard.CardGuards;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Execution;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.LineageEvent;
import dev.workboard.domain.card.PlanEvent.CardCreated;
import dev.workboard.domain.card.Priority;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.card.WorkEvent.ExecutionRecorded;
import java.util.List;
import java.util.Optional;

/** Creates a card and links it to its parents, or returns the card that already has its idempotency key. */
public record CreateCard(CardPatch patch, List<Target> parents) implements Command<Card> {
    @Override
    public Card run(Call call) {
        Fields fields = fields();
        CardId whole = fields.get(Field.PART_OF);
        if (whole != null) {
            fields = fields.withDefault(Field.BOARD_ID, call.card(whole).get(Field.BOARD_ID));
        }
        Optional<Card> existing = withSameKey(call, fields);
        if (existing.isPresent()) {
            return existing.get();
        }
        Card card = create(call, fields);
        for (Target parent : parents) {
            card = Dependencies.link(call, parent.load(call), card);
        }
        return card;
    }

    /** Returns the fields with which the card would be created. */
    public Fields fields() {
        Fields fields = Fields.NONE
                .apply(patch.fieldsOver(null))
                .without(Field.ARCHIVED_AT)
                .withDefault(Field.PRIORITY, Priority.NORMAL)
                .withDefault(
                        Field.CREATED_BY, parents.size() == 1 ? parents.get(0).id() : null);
        if (fields.get(Field.TITLE) == null) {
            throw new Refusal(Refusal.Reason.MISSING_PARAMETER, "title", "A card needs a title.");
        }
        return fields;
    }

    public static Optional<Card> withSameKey(Call call, Fields fields) {
        return Optional.ofNullable(fields.get(Field.IDEMPOTENCY_KEY))
                .flatMap(key -> call.guards().cards().withKey(key, boardOf(fields), fields.get(Field.TENANT)))
                .map(call::findCard);
    }

    private Card create(Call call, Fields fields) {
        Status asked = requireNonNullElse(patch.status(), Status.TODO);
        Optional<LineageEvent.FollowUpMade> followUp = FollowUps.admit(call, fields);
        Status status =
                followUp.filter(LineageEvent.FollowUpMade::waits).isPresent() ? Status.BACKLOG : firstStatus(call);
        CardGuards guards = call.guards().cards();
        long position = requireNonNullElseGet(patch.position(), () -> guards.nextPosition(boardOf(fields), status));
        CardWrite write = CardWrite.creating(call, new CardCreated(guards.nextNumber(), status, position, fields));
        followUp.ifPresent(write::add);
        patch.metadata().applyTo(write, call);
        Execution execution =
                patch.execution() == null ? null : patch.execution().value();
        boolean held = status != asked || (status == Status.SCHEDULED && fields.get(Field.SCHEDULED_AT) != null);
        if (execution != null && !(held && execution.status() == Execution.State.RUNNING)) {
            write.add(new ExecutionRecorded(execution));
        }
        return write.commit();
    }

    Status firstStatus(Call call) {
        Status asked = requireNonNullElse(patch.status(), Status.TODO);
        if (requireNonNullElse(patch.fields().get(Field.SCHEDULED_AT), 0L) > call.now() && asked != Status.BLOCKED) {
            return Status.SCHEDULED;
        }
        return !parents.isEmpty() && (asked == Status.RUNNING || asked == Status.REVIEW) ? Status.TODO : asked;
    }

    private static BoardId boardOf(Fields fields) {
        return requireNonNullElse(fields.get(Field.BOARD_ID), BoardId.DEFAULT);
    }
}
