package dev.workboard.command.gate;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.rule.Gate;

/** Has a card's latest commit checked again, with no new run of its worker. */
public record RecheckChange(CardId id) implements Command<Card> {
    @Override
    public Card run(Call call) {
        Card card = call.card(id);
        GateWrite passage = new GateWrite(call, card);
        CardChange change = card.change();
        if (change == null
                || change.commit() == null
                || change.withholdsFiles()
                || !Gate.appliesTo(change, passage.policy())
                || change.state() == CardChange.State.LANDED) {
            throw new Refusal(
                    Refusal.Reason.NO_CHANGE,
                    card.describe() + " has no commit that waits to land, so there is nothing to check.");
        }
        if (change.beingPushed()) {
            throw new Refusal(Refusal.Reason.LANDING, "The change is being put on its branch. Try again in a moment.");
        }
        if (!change.underWay()
                && (card.hasOpenWork()
                        || card.status() == Status.DONE
                        || !change.wasReturnedFor(CardChange.ReturnCause.CHECK_FAILED))) {
            throw new Refusal(
                    Refusal.Reason.STATUS,
                    card.describe()
                            + " is being worked on, or was not returned for its checks. Its next round will be checked.");
        }
        if (change.state() == CardChange.State.CHECKING && change.obstacle() == null) {
            return card;
        }
        passage.stopReviewer();
        return passage.write
                .add(new GateEvent.ChecksRestarted(true))
                .move(Status.REVIEW)
                .commit();
    }
}
