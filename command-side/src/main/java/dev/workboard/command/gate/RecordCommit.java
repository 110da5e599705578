package dev.workboard.command.gate;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.Flag;
import dev.workboard.domain.card.GateEvent;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Records the commit that a submission has become, and stores its bundle. One that withholds files waits for a person, and is
 * replaced by the whole commit once they have agreed.
 */
@SuppressWarnings("ArrayRecordComponent") // commands are never compared
public record RecordCommit(
        ChangeRound round,
        String commit,
        String base,
        byte[] bundle,
        boolean changesNothing,
        List<String> protectedPaths,
        String message,
        List<Flag> flags,
        List<String> leftOut,
        @Nullable String withheld,
        boolean samePatch)
        implements Command<Optional<Card>> {
    @Override
    public Optional<Card> run(Call call) {
        return round.at(call, CardChange.State.CHECKING)
                .filter(passage ->
                        passage.change().commit() == null || passage.change().withholdsFiles())
                .map(passage -> {
                    passage.write.add(new GateEvent.ChangeCommitted(
                            commit,
                            base,
                            call.putBlob(bundle),
                            changesNothing,
                            protectedPaths,
                            message,
                            flags,
                            leftOut,
                            withheld,
                            samePatch ? true : null));
                    return (withheld == null ? passage.write : passage.write.add(new GateEvent.ReviewAwaited()))
                            .commit();
                });
    }
}
