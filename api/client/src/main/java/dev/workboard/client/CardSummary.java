package dev.workboard.client;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Text;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Status;
import dev.workboard.query.card.CardView;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a whole card and its short row have in common, since an agent key gets rows where other callers get cards. It is
 * also much quicker to read than a {@link CardView}.
 *
 * @param metadata is where a whole card has the {@code boardId} and {@code archivedAt} of a row
 */
public record CardSummary(
        String id,
        String title,
        String status,
        String priority,
        @Nullable String agentId,
        @Nullable String boardId,
        @Nullable Long archivedAt,
        @Nullable Metadata metadata) {
    public record Metadata(
            @Nullable Automation automation, @Nullable Long archivedAt) {}

    public record Automation(@Nullable String boardId) {}

    public static CardSummary of(CardView card) {
        return new CardSummary(
                card.id().value(),
                card.title(),
                PlainText.word(card.status()),
                PlainText.word(card.priority()),
                card.agentId(),
                card.board(),
                card.metadata() == null ? null : card.metadata().archivedAt(),
                null);
    }

    public String board() {
        return Optional.ofNullable(metadata)
                .map(Metadata::automation)
                .map(Automation::boardId)
                .orElse(requireNonNullElse(boardId, BoardId.DEFAULT.value()));
    }

    public boolean is(Status wanted) {
        return status.equals(Text.word(wanted));
    }

    public boolean archived() {
        return archivedAt != null || (metadata != null && metadata.archivedAt() != null);
    }
}
