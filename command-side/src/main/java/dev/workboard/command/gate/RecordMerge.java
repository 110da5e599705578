package dev.workboard.command.gate;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.CommitContents;
import dev.workboard.domain.card.ForgeEvent;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.card.PullRequest;
import dev.workboard.domain.card.RecordEvent;
import java.util.List;
import java.util.Optional;

/** Lands a card whose pull request was read back from its branch. That is a fact whoever merged it, and wherever the card is. */
public record RecordMerge(CardId id, PrepareLanding.Commit commit, PullRequest.Merge merge)
        implements Command<Optional<Card>> {
    @Override
    public Optional<Card> run(Call call) {
        return Optional.ofNullable(call.findCard(id))
                .filter(card -> card.pullRequest() != null && card.pullRequest().state() != PullRequest.State.MERGED)
                .map(card -> {
                    GateWrite passage = new GateWrite(call, card).stopWork("The pull request was merged.");
                    CardChange change = passage.change();
                    if (requireNonNull(card.pullRequest()).push().round() != change.round()) {
                        passage.write.add(new RecordEvent.CommentAdded(
                                call.newId(),
                                "The pull request was merged before it had round " + change.round()
                                        + ", so what that round changed has not landed."));
                    }
                    passage.write
                            .add(new ForgeEvent.PullRequestMerged(merge))
                            .add(new GateEvent.LandingPrepared(
                                    commit.id(),
                                    List.of(),
                                    new CommitContents(
                                            commit.sha256(), commit.tree(), PrepareLanding.guardedFiles(change))));
                    return passage.land(commit.id());
                });
    }
}
