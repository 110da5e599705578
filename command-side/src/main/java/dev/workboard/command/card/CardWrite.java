package dev.workboard.command.card;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.Call;
import dev.workboard.domain.Actor;
import dev.workboard.domain.Text;
import dev.workboard.domain.access.AccessKey;
import dev.workboard.domain.board.Policy;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardEvent;
import dev.workboard.domain.card.CardFold;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Comment;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.FieldEvents;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.Notification;
import dev.workboard.domain.card.PlanEvent;
import dev.workboard.domain.card.PlanEvent.CardCreated;
import dev.workboard.domain.card.PlanEvent.CardMoved;
import dev.workboard.domain.card.PlanEvent.CardTouched;
import dev.workboard.domain.card.RecordEvent.CommentAdded;
import dev.workboard.domain.card.RecordEvent.WorkerLogged;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.card.WorkEvent.WorkFinished;
import dev.workboard.domain.card.WorkerLog;
import dev.workboard.domain.rule.Hold;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One write of one card, while a command gathers its events. */
public final class CardWrite {
    private final Call call;
    private final CardId id;
    private final @Nullable Card before;
    private final List<CardEvent> events = new ArrayList<>();

    /** How a claim limits the caller who asked for this write. It is null for a write that the rules themselves make. */
    private final @Nullable ClaimScope asked;

    /** The card as it is after the first {@link #previewed} events. */
    private @Nullable Card preview;

    private int previewed;

    private CardWrite(Call call, CardId id, @Nullable Card before, @Nullable ClaimScope asked) {
        this.asked = asked;
        this.call = call;
        this.id = id;
        this.before = before;
        preview = before;
    }

    public static CardWrite of(Call call, Card card) {
        return new CardWrite(call, card.id(), card, null);
    }

    static CardWrite askedFor(Call call, Card card, ClaimScope scope) {
        return new CardWrite(call, card.id(), card, scope);
    }

    static CardWrite creating(Call call, CardCreated created) {
        return creating(call, call.newCardId(), created);
    }

    /** Begins a card whose id follows from where it came from. No card may ever have had that id. */
    public static CardWrite creating(Call call, CardId id, CardCreated created) {
        return new CardWrite(call, id, null, ClaimScope.OPERATOR).add(created);
    }

    /** The card with the events so far. */
    public Card card() {
        if (preview == null || previewed != events.size()) {
            preview = CardFold.preview(id, before, events, call.now());
            previewed = events.size();
        }
        return preview;
    }

    public CardWrite add(CardEvent event) {
        events.add(event);
        return this;
    }

    /** Sets and clears fields; only those that differ are recorded. */
    public CardWrite edit(Fields patch) {
        events.addAll(FieldEvents.of(card(), patch));
        return this;
    }

    /** Moves the card, whatever holds it. What is not given is kept. */
    public CardWrite move(@Nullable Status status, @Nullable Long position) {
        Card card = card();
        Status to = requireNonNullElse(status, card.status());
        Long newPosition = Objects.equals(position, card.position()) ? null : position;
        return to == card.status() && newPosition == null ? this : add(new CardMoved(card.status(), to, newPosition));
    }

    public CardWrite move(Status status) {
        return move(status, null);
    }

    /** Moves the card if a status is given and neither its parents nor its date forbid it. */
    CardWrite moveUnlessHeld(@Nullable Status status) {
        if (status != null) {
            refuseIfHeld(card().status(), status);
        }
        return move(status, null);
    }

    void refuseIfHeld(Status from, Status to) {
        Hold.refuseAny(call.guards().cards().readiness(card()).holds(from, to, call.now()));
    }

    CardWrite comment(@Nullable String body) {
        return body == null ? this : add(new CommentAdded(call.newId(), body));
    }

    Comment.@Nullable Remark remark(@Nullable String body) {
        return body == null ? null : new Comment.Remark(call.newId(), body);
    }

    public CardWrite log(WorkerLog.Level level, String message, @Nullable String sessionKey, @Nullable String runId) {
        return add(new WorkerLogged(new WorkerLog(
                call.newId(), level, Text.cut(message, WorkerLog.MESSAGE_LIMIT), call.now(), sessionKey, runId)));
    }

    public Notification.Identity notification() {
        return new Notification.Identity(call.newId(), call.guards().nextNotificationSequence(call.now()));
    }

    /** Records the write, even if it changes nothing. However a card became done in it, its work ends. */
    public Card commit() {
        if (before == null
                || events.stream().anyMatch(event -> FieldEvents.patchOf(event).mentions(Field.BOARD_ID))) {
            call.requireCardsBoard(card().board());
        }
        if (asked != null && AccessKey.limitsToAgent(call.actor())) {
            AgentKeyLimits.check(call, asked, before, card(), events);
        }
        if (asked != null && before != null && (entersReview() || becameDone())) {
            PartsRollup.refuseToFinishWithoutPlan(call, before);
        }
        if (before != null && before.awaitsAdoption()) {
            FollowUps.refuseRelease(call, before, card());
        }
        if (before != null
                && before.status() != Status.BACKLOG
                && card().status() == Status.BACKLOG
                && call.actor().type() == Actor.Type.OPERATOR
                && call.promotesItself(card().board())) {
            add(new PlanEvent.CardShelved());
        }
        if (entersReview()) {
            submit(null, null);
        }
        if (becameDone() && card().hasOpenWork()) {
            add(new WorkFinished());
        }
        if (events.stream()
                .anyMatch(event -> event instanceof CardCreated
                        || !FieldEvents.patchOf(event).isEmpty())) {
            PartsRollup.check(call, before, card());
        }
        Card after = call.write(Card.STREAM, id.value(), events.isEmpty() ? List.of(new CardTouched()) : events);
        if (asked != null && before != null) {
            CardSize.refuseGrowthBeyondLimit(before, requireNonNull(after));
        }
        PartsRollup.follow(call, before, after);
        return Dependencies.settleAfter(call, before, requireNonNull(after));
    }

    /** Records the write only if there is something to record, as the server's own housekeeping must. */
    public Card commitIfChanged() {
        return events.isEmpty() ? card() : commit();
    }

    /** On a gated board, this submits the work of a card that is in review and has no change under way. */
    CardWrite submit(Comment.@Nullable Remark summary, @Nullable String commitMessage) {
        Card card = card();
        Policy policy = call.policy(card.board());
        return policy == null || !Policy.gates(policy) || card.status() != Status.REVIEW || card.atGate()
                ? this
                : add(Submissions.of(
                        call, requireNonNullElse(before, card), policy.repository(), summary, commitMessage));
    }

    private boolean entersReview() {
        return events.stream()
                .anyMatch(event -> (event instanceof CardCreated created && created.status() == Status.REVIEW)
                        || (event instanceof CardMoved moved
                                && moved.to() == Status.REVIEW
                                && moved.from() != Status.REVIEW));
    }

    private boolean becameDone() {
        return events.stream()
                .anyMatch(event -> (event instanceof CardCreated created && created.status() == Status.DONE)
                        || (event instanceof CardMoved moved
                                && moved.to() == Status.DONE
                                && moved.from() != Status.DONE));
    }
}
