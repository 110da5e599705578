package dev.workboard.command.card;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.Call;
import dev.workboard.domain.Text;
import dev.workboard.domain.board.Policy;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.Guidance;
import dev.workboard.domain.card.GuidanceEvent;
import dev.workboard.domain.card.Status;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Passes a card that nobody has assigned along its board's {@code escalate} list, so that a person is asked only after the last agent. */
public final class Escalation {
    private Escalation() {}

    static List<String> agentsOf(@Nullable Policy policy) {
        return policy == null ? List.of() : requireNonNullElse(policy.escalate(), List.of());
    }

    /** Returns the agent that the policy gives an unassigned card to. */
    public static Optional<String> firstAgent(Card card, @Nullable Policy policy) {
        return agentsOf(policy).stream().findFirst().filter(any -> card.get(Field.AGENT_ID) == null);
    }

    /** Gives the card to the agent after the one that has failed, and returns whether there is one. {@code why} says what has become of its work. */
    public static boolean passOn(Call call, CardWrite write, String failed, String why) {
        Card card = write.card();
        List<String> agents = agentsOf(call.policy(card.board()));
        String assigned = card.get(Field.AGENT_ID);
        int next = agents.indexOf(failed) + 1;
        if (next == 0
                || next == agents.size()
                || (assigned != null && !assigned.equals(Guidance.of(card).escalatedTo()))) {
            return false;
        }
        write.add(new GuidanceEvent.CardEscalated(failed, agents.get(next)))
                .edit(Fields.NONE.with(Field.AGENT_ID, agents.get(next)))
                .comment(Text.cut(
                        failed + " could not finish this card, so it goes to " + agents.get(next)
                                + ", with the work so far. " + why,
                        2000))
                .move(Status.READY);
        return true;
    }
}
