package dev.workboard.command.gate;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.card.Submissions;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.board.Policy;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.rule.Gate;

/** Lets a card pass the gate on a person's word: its last commit lands unchecked, or else it is done with nothing landed. */
public record OverrideGate(CardId id, String reason, boolean land) implements Command<Card> {
    @Override
    public Card run(Call call) {
        Card card = call.card(id);
        GateWrite passage = new GateWrite(call, card);
        CardChange change = card.change();
        if (!Policy.gates(passage.policy()) || card.status() == Status.DONE) {
            throw new Refusal(
                    Refusal.Reason.STATUS,
                    card.describe()
                            + (card.status() == Status.DONE
                                    ? " is done already."
                                    : " is not on a gated board. Move it to done."));
        }
        if (change != null && change.beingPushed()) {
            throw new Refusal(Refusal.Reason.LANDING, "The change is being put on its branch. Try again in a moment.");
        }
        boolean fresh = change == null || change.state() == CardChange.State.LANDED;
        if (land && (change == null || fresh || change.commit() == null || !Gate.appliesTo(change, passage.policy()))) {
            throw new Refusal(
                    Refusal.Reason.NO_CHANGE,
                    "The card has no commit to land. Leave land out to make it done without one.");
        }
        passage.stopWork("The gate was overridden.");
        if (fresh) {
            passage.write.add(Submissions.of(call, card, passage.policy().repository(), null, null));
        }
        passage.write.add(new GateEvent.GateOverridden(call.actor().id(), reason, land));
        return land
                ? passage.write
                        .add(new GateEvent.ChangeQueued())
                        .move(Status.REVIEW)
                        .commit()
                : passage.finish();
    }
}
