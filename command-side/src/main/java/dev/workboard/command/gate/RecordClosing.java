package dev.workboard.command.gate;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.ForgeEvent;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Records that a pull request was closed without a merge. A card that still wanted it is blocked for the reason. */
public record RecordClosing(CardId id, @Nullable String reason) implements Command<Optional<Card>> {
    @Override
    public Optional<Card> run(Call call) {
        return Optional.ofNullable(call.findCard(id))
                .filter(card -> card.pullRequest() != null && card.pullRequest().isOpen())
                .map(card -> {
                    GateWrite passage = new GateWrite(call, card).abandonMerge();
                    passage.write.add(new ForgeEvent.PullRequestClosed());
                    return reason == null ? passage.write.commit() : passage.stopAndBlock(reason);
                });
    }
}
