package dev.workboard.forge.pull;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.gate.ChangeRound;
import dev.workboard.command.gate.HoldChanges;
import dev.workboard.command.gate.NoteForgeEvent;
import dev.workboard.command.gate.RecordClosing;
import dev.workboard.delivery.change.HandIn;
import dev.workboard.delivery.repository.Repositories;
import dev.workboard.domain.board.Policy;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.ForgeEvent;
import dev.workboard.domain.card.PullRequest;
import dev.workboard.domain.card.Status;
import dev.workboard.forge.api.ForgeRefusal;
import dev.workboard.forge.api.Pull;
import dev.workboard.forge.text.Comments;
import dev.workboard.query.gate.ReadPolicy;
import dev.workboard.workers.dispatch.Workspaces;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.Optional;

/** Takes a card's pull request its next step, from what the log and the forge say now. */
public record PullRequestStep(Turn turn, UpdateTurn updates) {
    /** Returns the card's pull request in this turn's repository, unless that was merged. */
    public static Optional<PullRequest> unmerged(Card card, String repository) {
        return Optional.ofNullable(card.pullRequest())
                .filter(pull -> pull.merge() == null && pull.repository().equals(repository));
    }

    /** Whether the card's change has passed its checks, and waits for review or to land in a repository. */
    public static boolean isPastChecks(Card card, String repository) {
        CardChange change = card.change();
        return change != null
                && !card.archived()
                && repository.equals(change.repository())
                && (change.state() == CardChange.State.IN_REVIEW || change.state() == CardChange.State.LANDING);
    }

    /** A fault that is only this card's holds only this card. */
    public void take(Card card) throws IOException {
        try {
            advance(card);
        } catch (Workspaces.RepositoryAway | InterruptedIOException e) {
            throw e;
        } catch (IOException e) {
            if (card.atGate()) {
                turn.send(new HoldChanges(
                        List.of(ChangeRound.of(card)),
                        requireNonNull(card.change()).state(),
                        turn.secrets().mask(Repositories.describe(e)),
                        null));
            }
        }
    }

    private void advance(Card card) throws IOException {
        PullRequest known = unmerged(card, turn.project().name()).orElse(null);
        boolean pastChecks = isPastChecks(card, turn.project().name());
        Pull pull = known == null ? null : find(known).orElse(null);
        if (known != null && pull != null && pull.merged()) {
            // A round that is being committed is waited for, so that its work is not lost with its folder.
            if (!HandIn.isDue(requireNonNull(card.change())) || card.archived()) {
                new MergeReader(turn, card, known).read(pull);
            }
        } else if (known != null && known.isOpen() && isUnwanted(card)) {
            if (pull != null && pull.open()) {
                close(
                        pull,
                        card.archived()
                                ? "archived"
                                : card.status() == Status.DONE ? "finished without it" : "moved to another repository");
            }
            turn.send(new RecordClosing(card.id(), null));
        } else if (known != null && pull != null && known.isOpen() != pull.open()) {
            followState(card, known, pull);
        } else if (pastChecks && !Publication.awaitsPerson(requireNonNull(card.change()))) {
            if (known != null && pull != null && !pull.open()) {
                reopen(card, pull);
            } else if (known != null
                    && pull != null
                    && known.shows(card.change())
                    && pull.head().equals(known.push().head())) {
                new Inspection(turn, card, known, pull, updates).run();
            } else if (known == null || pull == null || !known.shows(card.change()) || !isOnRemote(known)) {
                new Publication(turn, card, known, pull).run(null);
            }
        }
    }

    /** A forge learns of a push a moment after its repository has it. */
    private boolean isOnRemote(PullRequest known) throws IOException {
        return new PullBranch(turn.project().copy(), known.branch())
                .head()
                .equals(Optional.of(known.push().head()));
    }

    private Optional<Pull> find(PullRequest known) throws IOException {
        return known.number() == null
                ? turn.forge().pullFrom(known.branch(), turn.target())
                : Optional.of(turn.forge().pull(known.number()));
    }

    private boolean isUnwanted(Card card) {
        Policy policy =
                turn.services().queries().ask(new ReadPolicy(card.board())).join();
        return card.archived()
                || card.status() == Status.DONE
                || !turn.project().name().equals(policy.repository());
    }

    private void followState(Card card, PullRequest known, Pull pull) {
        if (pull.open() || known.number() == null) {
            turn.send(
                    new NoteForgeEvent(card.id(), new ForgeEvent.PullRequestUpdated(pull.number(), pull.url(), null)));
        }
        if (!pull.open()) {
            turn.send(new RecordClosing(
                    card.id(),
                    "Its pull request " + pull.url()
                            + " was closed without a merge. Promote the card to have it worked on again."));
        }
    }

    /** A pull request whose branch was deleted cannot be opened again, and gets a successor. */
    private void reopen(Card card, Pull pull) throws IOException {
        turn.requireLead();
        try {
            turn.forge().setOpen(pull, true);
            turn.send(
                    new NoteForgeEvent(card.id(), new ForgeEvent.PullRequestUpdated(pull.number(), pull.url(), null)));
        } catch (ForgeRefusal gone) {
            new Publication(turn, card, null, null).run(null);
        }
    }

    /** Closes a pull request, and says there what has become of its card. */
    public void close(Pull pull, String fate) throws IOException {
        turn.requireLead();
        new Comments(turn.forge(), pull.number())
                .ensure("closed " + pull.head(), "Workboard closes this, because its card was " + fate + ".");
        turn.forge().setOpen(pull, false);
    }
}
