package dev.workboard.command.gate;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.GateEvent;
import java.util.List;
import java.util.Optional;

/** Records the commit that a submission has become, and stores its bundle. */
@SuppressWarnings("ArrayRecordComponent") // commands are never compared
public record RecordCommit(
        ChangeRound round,
        String commit,
        String base,
        byte[] bundle,
        boolean changesNothing,
        List<String> protectedPaths)
        implements Command<Optional<Card>> {
    @Override
    public Optional<Card> run(Call call) {
        return round.at(call, CardChange.State.CHECKING)
                .filter(passage -> passage.change().commit() == null)
                .map(passage -> passage.write
                        .add(new GateEvent.ChangeCommitted(
                                commit, base, call.putBlob(bundle), changesNothing, protectedPaths))
                        .commit());
    }
}
