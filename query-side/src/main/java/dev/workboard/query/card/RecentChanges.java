package dev.workboard.query.card;

import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.log.RecentWrites;
import dev.workboard.projection.Progress;
import dev.workboard.query.PreparedJson;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What has changed on a board since a revision, as the {@link RecentWrites} tell it. It says the same as {@link ListCardChanges}, and needs
 * no wait for the views.
 *
 * @param changed by id, the least recently changed first
 */
public record RecentChanges(Map<CardId, Changed> changed, Set<String> removed, Revision revision) {
    record Changed(Card card, long position) {}

    /** Returns nothing if the writes are too many, or if another process has made one, so that its outcome is not known here. */
    public static Optional<RecentChanges> of(List<RecentWrites.Recent> writes, Revision since) {
        Map<CardId, Changed> changed = new LinkedHashMap<>();
        Set<String> removed = new LinkedHashSet<>();
        Progress progress = new Progress(since.revision(), since.revision(), 0);
        for (RecentWrites.Recent recent : writes) {
            RecentWrites.Fold fold = recent.fold();
            if (fold == null || changed.size() + removed.size() >= ListCardChanges.MOST) {
                return Optional.empty();
            }
            progress = progress.after(recent.write());
            if (fold.before() instanceof Card before && isListed(before, since)) {
                changed.remove(before.id());
                removed.add(before.id().value());
            }
            if (fold.after() instanceof Card after && isListed(after, since)) {
                removed.remove(after.id().value());
                changed.put(after.id(), new Changed(after, recent.write().position()));
            }
        }
        return Optional.of(new RecentChanges(
                changed, removed, new Revision(since.epoch(), progress.cardsRevision(), since.boardId())));
    }

    private static boolean isListed(Card card, Revision list) {
        return list.boardId() == null || card.board().equals(list.boardId());
    }

    public int size() {
        return changed.size();
    }

    public PreparedJson serialise(CardLists lists) {
        return PreparedJson.listing(
                "changed",
                add -> changed.forEach((id, latest) ->
                        add.accept(lists.json(new CardLists.Version(id.value(), latest.position), () -> latest.card))),
                () -> new ListCardChanges.Rest(removed, revision));
    }
}
