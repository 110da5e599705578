package dev.workboard.command.gate;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.card.CardWrite;
import dev.workboard.command.card.CreateCard;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.board.Policy;
import dev.workboard.domain.card.Acceptance;
import dev.workboard.domain.card.AcceptanceEvent;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Creates a card with its acceptance tests, in one call, so that no agent can start without them. */
public record CreateWithAcceptance(CreateCard create, Map<String, byte[]> files, boolean hidden)
        implements Command<Card> {
    @Override
    public Card run(Call call) {
        boolean repeated = CreateCard.withSameKey(call, create.fields()).isPresent();
        Card card = create.run(call);
        if (repeated) {
            return card;
        }
        Policy policy = call.policy(card.board());
        if (policy == null || policy.repository() == null || Boolean.TRUE.equals(card.get(Field.PLAN))) {
            throw Refusal.invalid(
                    "acceptance", "Acceptance tests need a board with a repository, and a card that is not a plan.");
        }
        List<Acceptance.File> stored = new ArrayList<>();
        files.forEach((path, content) -> {
            String blob = call.putBlob(content);
            stored.add(new Acceptance.File(path, blob, blob));
        });
        return CardWrite.of(call, card)
                .add(new AcceptanceEvent.AcceptanceSet(new Acceptance(stored, hidden)))
                .commit();
    }
}
