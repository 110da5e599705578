package dev.workboard.command.card;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Guidance;
import dev.workboard.domain.card.GuidanceEvent;
import java.util.List;

/** Records that a worker is shown the messages that it had not read, and returns those. */
public record MarkSteeringRead(CardId id) implements Command<List<String>> {
    @Override
    public List<String> run(Call call) {
        Card card = call.card(id);
        int unread = Guidance.of(card).unread();
        if (unread > 0) {
            CardWrite.of(call, card).add(new GuidanceEvent.SteeringRead()).commit();
        }
        return Guidance.latest(card, Math.max(1, unread));
    }
}
