package dev.workboard.query.card;

import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Finding;
import dev.workboard.domain.card.Priority;
import dev.workboard.domain.card.Status;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A card in brief, to spare an agent's context. */
public record CardRow(
        CardId id,
        String title,
        Status status,
        Priority priority,
        BoardId boardId,
        long updatedAt,
        @Nullable String agentId,
        @Nullable String tenant,
        @Nullable List<CardId> parents,
        @Nullable List<CardId> children,
        @Nullable ClaimView claim,
        @Nullable List<FindingView> diagnostics,
        @Nullable Long archivedAt,
        @Nullable CardId partOf,
        @Nullable PartsView parts) {

    public static CardRow of(Card card) {
        boolean linked = !card.records().links().isEmpty();
        List<Finding> findings = card.records().diagnostics();
        return new CardRow(
                card.id(),
                card.title(),
                card.status(),
                card.priority(),
                card.board(),
                card.updatedAt(),
                card.get(Field.AGENT_ID),
                card.get(Field.TENANT),
                linked ? card.parents() : null,
                linked ? card.children() : null,
                ClaimView.of(card.claim(), null),
                findings.isEmpty() ? null : FindingView.of(findings),
                card.get(Field.ARCHIVED_AT),
                card.get(Field.PART_OF),
                PartsView.of(card));
    }
}
