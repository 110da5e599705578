package dev.workboard.query.card;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Execution;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Hosts;
import dev.workboard.domain.card.Priority;
import dev.workboard.domain.card.RecentEvent;
import dev.workboard.domain.card.RunHistory;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.card.Usage;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A card in the protocol's shape. */
public record CardView(
        CardId id,
        String title,
        Status status,
        Priority priority,
        List<String> labels,
        long position,
        long createdAt,
        long updatedAt,
        @Nullable String notes,
        @Nullable String agentId,
        @Nullable String sessionKey,
        @Nullable String runId,
        @Nullable String taskId,
        @Nullable String sourceUrl,
        @Nullable ExecutionView execution,
        @Nullable Long startedAt,
        @Nullable Long completedAt,
        List<RecentEvent> events,
        @Nullable MetadataView metadata,
        @Nullable QuestionView question,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<QuestionView> answeredQuestions,
        @Nullable UsageSummary usage,
        @Nullable Long retryAt,
        @Nullable ChangeView change,
        @Nullable CardId partOf,
        @Nullable PartsView parts,
        @Nullable UsageSummary partsUsage,
        @Nullable Boolean plan,
        @Nullable AcceptanceView acceptance,
        @Nullable Hosts hosts) {

    public record ExecutionView(String kind, @JsonUnwrapped Execution execution) {}

    public static CardView of(Card card) {
        RunHistory runs = card.runs();
        return new CardView(
                card.id(),
                card.title(),
                card.status(),
                card.priority(),
                card.labels(),
                card.position(),
                card.createdAt(),
                card.updatedAt(),
                card.get(Field.NOTES),
                card.get(Field.AGENT_ID),
                card.get(Field.SESSION_KEY),
                card.get(Field.RUN_ID),
                card.get(Field.TASK_ID),
                card.get(Field.SOURCE_URL),
                card.execution() == null ? null : new ExecutionView("agent-session", card.execution()),
                card.get(Field.STARTED_AT),
                card.get(Field.COMPLETED_AT),
                card.events(),
                MetadataView.of(card),
                runs.question() == null ? null : QuestionView.of(runs.question()),
                runs.answered().stream().map(QuestionView::of).toList(),
                runs.usage().equals(Usage.NONE) ? null : UsageSummary.of(runs.usage()),
                runs.retryAt(),
                ChangeView.of(card),
                card.get(Field.PART_OF),
                PartsView.of(card),
                card.parts().usage().amountsToNothing()
                        ? null
                        : UsageSummary.of(card.parts().usage()),
                card.get(Field.PLAN),
                AcceptanceView.of(card.acceptance()),
                Hosts.of(card).orNull());
    }

    /** Returns the id of the card's board, which the protocol keeps among the fields for automation. */
    public String board() {
        return automation(Field.BOARD_ID).orElse(BoardId.DEFAULT.value());
    }

    public Optional<String> automation(Field<?> field) {
        return Optional.ofNullable(metadata)
                .map(MetadataView::automation)
                .map(fields -> fields.get(field.name()))
                .map(Object::toString);
    }

    public static List<CardView> of(List<Card> cards) {
        return cards.stream().map(CardView::of).toList();
    }
}
