package dev.workboard.query.inbox;

import static java.util.Objects.requireNonNull;

import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Claim;
import dev.workboard.domain.card.Status;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Lists the running cards by their owners. Of very many, it gives the first. */
public record ListWorkingAgents() implements Query<ListWorkingAgents.Working> {
    private static final int MOST = 2000;

    public record Run(CardId cardId, String title, BoardId boardId, long startedAt, long lastContactAt) {}

    public record Working(Map<String, List<Run>> byAgent, boolean hasMore) {}

    @Override
    public Working run(Lookup views) {
        Map<String, List<Run>> byAgent = new TreeMap<>();
        List<CardId> ids = views.sql()
                .list(
                        "SELECT id FROM cards WHERE status = ? AND archived = 0 ORDER BY position, number LIMIT ?",
                        row -> new CardId(row.getString(1)),
                        Status.RUNNING.code(),
                        MOST + 1);
        ids.stream()
                .limit(MOST)
                .map(views::card)
                .filter(card -> card.claim() != null)
                .forEach(card -> {
                    Claim claim = requireNonNull(card.claim());
                    byAgent.computeIfAbsent(card.owner(), owner -> new ArrayList<>())
                            .add(new Run(
                                    card.id(), card.title(), card.board(), claim.claimedAt(), claim.lastHeartbeatAt()));
                });
        return new Working(byAgent, ids.size() > MOST);
    }
}
