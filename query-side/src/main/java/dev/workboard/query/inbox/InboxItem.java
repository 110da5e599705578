package dev.workboard.query.inbox;

import static java.util.Objects.requireNonNull;

import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Question;
import dev.workboard.query.card.QuestionView;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that waits for a person. Only the ids that suit its kind are set.
 *
 * @param detail says what is wanted, or what is in the way
 * @param waiting names up to 100 of the cards that a repository holds
 * @param otherCardId the card that the action is taken on, if that is another
 * @param url where the action is taken, if that is outside Workboard
 */
public record InboxItem(
        Kind kind,
        Action action,
        String title,
        @Nullable String detail,
        @Nullable Long since,
        @Nullable CardId cardId,
        @Nullable BoardId boardId,
        @Nullable QuestionView question,
        @Nullable String agentId,
        @Nullable String sessionKey,
        @Nullable String repository,
        @Nullable List<CardId> waiting,
        @Nullable String scheduleId,
        @Nullable CardId otherCardId,
        @Nullable String url) {
    /** The kinds, in the order in which they are listed. */
    public enum Kind {
        AGENT,
        REPOSITORY,
        SCHEDULE,
        QUESTION,
        REVIEW,
        PLAN,
        HELD,
        GRANT,
        FOLLOW_UP,
        BLOCKED
    }

    static InboxItem ofCard(
            Kind kind, Action action, Card card, @Nullable String detail, long since, @Nullable CardId other) {
        Question question = kind == Kind.QUESTION ? card.runs().question() : null;
        return new InboxItem(
                kind,
                action,
                card.title(),
                detail,
                since,
                card.id(),
                card.board(),
                question == null ? null : QuestionView.of(question),
                null,
                null,
                null,
                null,
                null,
                other,
                action == Action.OPEN_PULL_REQUEST
                        ? requireNonNull(card.pullRequest()).url()
                        : null);
    }

    static InboxItem ofAgent(String agentId, @Nullable String reason, @Nullable Long since) {
        return new InboxItem(
                Kind.AGENT,
                Action.RESUME_AGENT,
                agentId + " is paused",
                reason,
                since,
                null,
                null,
                null,
                agentId,
                null,
                null,
                null,
                null,
                null,
                null);
    }

    static InboxItem ofRepository(
            Action action,
            String name,
            String title,
            @Nullable String detail,
            @Nullable Long since,
            @Nullable BoardId board,
            List<CardId> cards) {
        return new InboxItem(
                Kind.REPOSITORY,
                action,
                title,
                detail,
                since,
                null,
                board,
                null,
                null,
                null,
                name,
                cards.isEmpty() ? null : cards,
                null,
                null,
                null);
    }

    static InboxItem ofSchedule(String id, BoardId board, @Nullable String detail, @Nullable CardId open) {
        return new InboxItem(
                Kind.SCHEDULE,
                Action.FINISH_CARD,
                "The schedule " + id + " is held up",
                detail,
                null,
                open,
                board,
                null,
                null,
                null,
                null,
                null,
                id,
                null,
                null);
    }

    static InboxItem ofGrant(String title, String detail, String sessionKey) {
        return new InboxItem(
                Kind.GRANT,
                Action.DECIDE_GRANT,
                title,
                detail,
                null,
                null,
                null,
                null,
                null,
                sessionKey,
                null,
                null,
                null,
                null,
                null);
    }
}
