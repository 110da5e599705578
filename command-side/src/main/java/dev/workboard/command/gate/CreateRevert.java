package dev.workboard.command.gate;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.card.CardPatch;
import dev.workboard.command.card.CardWrite;
import dev.workboard.command.card.CreateCard;
import dev.workboard.command.card.Target;
import dev.workboard.domain.Text;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.GuidanceEvent;
import dev.workboard.domain.card.Priority;
import dev.workboard.domain.card.Status;
import java.util.List;
import java.util.Optional;

/** Makes the card that undoes a landing, with its change already at the gate, or returns the one that was made for it before. */
@SuppressWarnings("ArrayRecordComponent") // commands are never compared
public record CreateRevert(
        CardId id,
        String landed,
        String reason,
        String message,
        String commit,
        byte[] bundle,
        List<String> protectedPaths)
        implements Command<Card> {
    @Override
    public Card run(Call call) {
        Card original = call.card(id);
        Fields fields = Fields.NONE
                .with(Field.TITLE, Text.cut("Revert \"" + original.title() + "\"", 180))
                .with(
                        Field.NOTES,
                        "Undo the commit " + landed + " of the card " + id
                                + ", and keep all that has landed since.\n\nWhy: " + reason)
                .with(Field.BOARD_ID, original.board())
                .with(Field.PRIORITY, Priority.HIGH)
                .with(Field.IDEMPOTENCY_KEY, "revert " + landed);
        Optional<Card> earlier = CreateCard.withSameKey(call, fields);
        if (earlier.isPresent()) {
            return earlier.get();
        }
        String repository = requireNonNull(requireNonNull(original.change()).repository());
        Card card = new CreateCard(CardPatch.of(fields).with(Status.BACKLOG), List.of()).run(call);
        CardWrite.of(call, card)
                .add(new GuidanceEvent.RevertRequested(id, landed))
                .commit();
        return new SubmitCommit(
                        Target.of(card.id()),
                        null,
                        repository,
                        reason,
                        message,
                        commit,
                        landed,
                        bundle,
                        false,
                        protectedPaths,
                        List.of(),
                        List.of())
                .run(call);
    }
}
