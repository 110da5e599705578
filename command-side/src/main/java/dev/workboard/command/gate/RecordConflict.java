package dev.workboard.command.gate;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.Text;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.HoldCause;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Records that a change conflicts with the branch's tip. It goes back to its worker, unless another card is resolving a conflict in
 * the same files: whatever this one resolved now would conflict with that one again.
 *
 * @param ahead that other card, if there is one
 */
public record RecordConflict(
        ChangeRound round,
        CardChange.State stage,
        String reason,
        List<String> paths,
        @Nullable CardId ahead) implements Command<Optional<Card>> {
    private static final int MOST_PATHS = 100;

    @Override
    public Optional<Card> run(Call call) {
        List<String> bounded = paths.stream()
                .limit(MOST_PATHS)
                .map(path -> Text.cut(path, 300))
                .toList();
        return round.at(call, stage)
                .map(passage -> ahead == null
                        ? passage.giveBackForConflict(reason, bounded)
                        : passage.restartChecks()
                                .hold(
                                        reason
                                                + " It waits for its turn, because another card is resolving a conflict there.",
                                        HoldCause.turn(bounded)));
    }
}
