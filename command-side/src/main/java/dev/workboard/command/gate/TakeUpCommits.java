package dev.workboard.command.gate;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.Text;
import dev.workboard.domain.Values;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.Flag;
import dev.workboard.domain.card.ForgeEvent;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.card.RecordEvent;
import dev.workboard.domain.card.WorktreeEvent;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Makes a person's commits on a pull request's branch part of the card's change, as its next round. The worker's folder lacks them, so it is given up.
 *
 * @param exactly whether {@code head} holds that round and nothing else
 * @param conflict is given if the person's version has replaced some of the worker's, and says so to the worker
 */
@SuppressWarnings("ArrayRecordComponent") // commands are never compared
public record TakeUpCommits(
        ChangeRound round,
        String head,
        boolean exactly,
        String commit,
        String base,
        byte[] bundle,
        List<String> protectedPaths,
        List<String> authors,
        @Nullable String conflict)
        implements Command<Optional<Card>> {
    @Override
    public Optional<Card> run(Call call) {
        return round.pastChecks(call).map(passage -> {
            GateEvent.ChangeSubmitted submitted = passage.change().submission();
            GateEvent.ChangeCommitted last = requireNonNull(passage.change().committed());
            passage.stopReviewer();
            passage.write
                    .add(new RecordEvent.CommentAdded(
                            call.newId(),
                            Text.cut(
                                    "The pull request has new commits by " + Text.some(authors, 5)
                                            + ". They are now part of the change.",
                                    2000)))
                    .add(submitted.withCommitsOf(null, authors))
                    .add(new GateEvent.ChangeCommitted(
                            commit,
                            base,
                            call.putBlob(bundle),
                            false,
                            protectedPaths,
                            last.message(),
                            Values.without(last.flags(), flag -> flag.kind() == Flag.Kind.UNCHANGED),
                            List.of(),
                            null,
                            null))
                    .add(new WorktreeEvent.WorktreeLost())
                    .add(new ForgeEvent.CommitsTakenUp(head, exactly));
            return conflict == null
                    ? passage.write.commit()
                    : passage.giveBack(CardChange.ReturnCause.CONFLICT, GateWrite.WORKBOARD, conflict);
        });
    }
}
