package dev.workboard.query.inbox;

import dev.workboard.domain.card.CardId;
import dev.workboard.domain.rule.Hold;
import java.util.Optional;
import java.util.function.Predicate;

/** What a person does to free an item of the Inbox. */
public enum Action {
    ANSWER,
    REVIEW,
    OPEN_PULL_REQUEST,
    APPROVE_PLAN,
    PROMOTE,
    RECHECK,
    RESUME_AGENT,
    RAISE_BUDGET,
    REASSIGN,
    RESTORE_PARENT,
    EDIT_CARD,
    EDIT_POLICY,
    EDIT_SETTINGS,
    FINISH_CARD,
    DECIDE_GRANT;

    /**
     * Returns what frees a waiting card from a hold, if only a person can. A hold that ends with time or with other work needs nobody, and that of an agent
     * or a repository has its own item.
     *
     * @param dispatches whether the card's board starts its cards by itself. On any other, an agent may pull the card.
     */
    static Optional<Action> against(Hold hold, boolean dispatches, Predicate<CardId> isArchived) {
        return Optional.ofNullable(
                switch (hold.reason()) {
                    case BUDGET -> hold.until() == null ? RAISE_BUDGET : null;
                    case RETRY_BUDGET -> hold.until() == null ? REASSIGN : null;
                    case PARENT_NOT_DONE ->
                        hold.cardId() != null && isArchived.test(hold.cardId()) ? RESTORE_PARENT : null;
                    case NO_RUNTIME, SKILLS -> dispatches ? REASSIGN : null;
                    case WORKSPACE -> dispatches ? EDIT_CARD : null;
                    default -> null;
                });
    }
}
