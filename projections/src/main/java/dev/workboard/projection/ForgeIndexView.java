package dev.workboard.projection;

import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.ForgeEvent;
import dev.workboard.domain.card.PullRequest;
import dev.workboard.domain.card.Status;
import dev.workboard.log.Write;
import dev.workboard.sql.Sql;
import org.jspecify.annotations.Nullable;

/** Lists the cards that a forge is watched for, and the commits that their pull requests have added to a branch. */
final class ForgeIndexView implements View<Card> {
    private final Sql sql;

    ForgeIndexView(Sql sql) {
        this.sql = sql;
    }

    @Override
    public void written(Write write, @Nullable Card before, @Nullable Card after) {
        if (after != null
                && after.pullRequest() != null
                && after.pullRequest().merge() != null
                && write.has(ForgeEvent.PullRequestMerged.class)) {
            for (String commit : after.pullRequest().merge().commits()) {
                sql.update(
                        "INSERT OR IGNORE INTO merged_commits VALUES (?, ?)",
                        commit,
                        after.id().value());
            }
        }
        PullRequest orphan = after == null && before != null ? before.pullRequest() : null;
        if (before != null && orphan != null && orphan.isOpen()) {
            sql.update(
                    "INSERT OR REPLACE INTO orphaned_branches VALUES (?, ?, ?, ?)",
                    orphan.repository(),
                    orphan.branch(),
                    before.id().value(),
                    write.position());
        }
    }

    @Override
    public void flush(String id, @Nullable Card stored, @Nullable Card latest, long position) {
        String repository = watchedIn(latest);
        if (repository != null) {
            sql.update("INSERT OR REPLACE INTO forge_cards VALUES (?, ?)", id, repository);
        } else if (watchedIn(stored) != null) {
            sql.update("DELETE FROM forge_cards WHERE card = ?", id);
        }
    }

    private static @Nullable String watchedIn(@Nullable Card card) {
        if (card == null) {
            return null;
        }
        PullRequest pull = card.pullRequest();
        if (pull != null
                && (pull.isOpen() || (pull.merge() == null && card.status() == Status.BLOCKED && !card.archived()))) {
            return pull.repository();
        }
        return card.issue() != null && card.issue().watched() ? card.issue().repository() : null;
    }
}
