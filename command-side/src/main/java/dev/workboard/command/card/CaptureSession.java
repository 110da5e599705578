package dev.workboard.command.card;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Finds the card of a session, restoring it if need be, or creates one. */
public record CaptureSession(String sessionKey, CardPatch patch) implements Command<Card> {
    private static final Comparator<Card> BEST_FIRST =
            Comparator.comparing(Card::archived).thenComparing(Card::updatedAt, Comparator.reverseOrder());

    @Override
    public Card run(Call call) {
        Optional<Card> found = call.cards(call.guards().cards().withSession(sessionKey)).stream()
                .filter(card -> sessionKey.equals(card.session()))
                .min(BEST_FIRST);
        if (found.isPresent()) {
            return found.get().archived()
                    ? new ArchiveCard(Target.of(found.get().id()), false).run(call)
                    : found.get();
        }
        Fields fields = patch.fields().with(Field.SESSION_KEY, sessionKey).withDefault(Field.BOARD_ID, BoardId.DEFAULT);
        return new CreateCard(patch.with(fields), List.of()).run(call);
    }
}
