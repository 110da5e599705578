package dev.workboard.command.card;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Link;
import dev.workboard.domain.card.RecordEvent.LinkAdded;
import org.jspecify.annotations.Nullable;

/** Adds a one-sided link, which holds nothing back. Its target is not checked. */
public record AddLink(
        Target target,
        Link.Type type,
        @Nullable CardId targetCardId,
        @Nullable String url,
        @Nullable String title) implements Command<Card> {
    @Override
    public Card run(Call call) {
        Link link = new Link(call.newId(), type, call.now(), targetCardId, title, url);
        if (link.dependency()) {
            throw new Refusal(Refusal.Reason.DEPENDENCY_LINK, "Parent and child links are made with linkDependency.");
        }
        if (targetCardId == null && url == null) {
            throw new Refusal(Refusal.Reason.LINK_WITHOUT_TARGET, "A link needs a targetCardId or a url.");
        }
        return target.open(call).add(new LinkAdded(link)).commit();
    }
}
