package dev.workboard.command.card;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Field;
import org.jspecify.annotations.Nullable;

/** Decomposes a card into parts or into children. Unless the caller says which, it makes parts on a board with a policy, of a plan, or if they are ordered. */
public record ChooseDecomposition(@Nullable Boolean asParts, SplitCard parts, DecomposeCard children)
        implements Command<DecomposeCard.Decomposed> {
    @Override
    public DecomposeCard.Decomposed run(Call call) {
        Card card = call.card(parts.target().id());
        boolean ordered = parts.after().stream().anyMatch(earlier -> !earlier.isEmpty());
        if (ordered && Boolean.FALSE.equals(asParts)) {
            throw new Refusal(Refusal.Reason.CONFLICTING_PARAMETERS, "after orders parts, so it needs asParts.");
        }
        return Boolean.TRUE.equals(card.get(Field.PLAN))
                        || requireNonNullElse(asParts, ordered || call.policy(card.board()) != null)
                ? parts.run(call)
                : children.run(call);
    }

    @Override
    public Class<?> commandType() {
        return DecomposeCard.class;
    }
}
