package dev.workboard.command.gate;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.Text;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.GateEvent;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Notes what keeps changes from going on, or with no reason, that nothing does any more. A reason that is noted already is not written again. */
public record HoldChanges(
        List<ChangeRound> rounds,
        CardChange.State stage,
        @Nullable String reason) implements Command<Boolean> {
    @Override
    public Boolean run(Call call) {
        String cut = reason == null ? null : Text.cut(reason, 2000);
        rounds.forEach(round -> round.at(call, stage)
                .filter(passage -> !Objects.equals(passage.change().obstacle(), cut))
                .ifPresent(passage ->
                        passage.write.add(new GateEvent.ChangeHeld(cut)).commit()));
        return true;
    }
}
