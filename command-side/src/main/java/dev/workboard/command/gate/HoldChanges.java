package dev.workboard.command.gate;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.card.HoldCause;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Notes what keeps changes from going on, or with no reason, that nothing does any more. A reason that is noted already is not written again. */
public record HoldChanges(
        List<ChangeRound> rounds,
        CardChange.State stage,
        @Nullable String reason,
        @Nullable HoldCause cause) implements Command<Boolean> {
    @Override
    public Boolean run(Call call) {
        rounds.forEach(round -> round.at(call, stage).ifPresent(passage -> {
            if (reason != null) {
                passage.hold(reason, cause);
            } else if (passage.change().obstacle() != null) {
                passage.write.add(new GateEvent.ChangeHeld(null, null)).commit();
            }
        }));
        return true;
    }
}
