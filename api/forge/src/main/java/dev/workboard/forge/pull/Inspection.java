package dev.workboard.forge.pull;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.gate.ChangeRound;
import dev.workboard.command.gate.HoldChanges;
import dev.workboard.command.gate.NoteForgeEvent;
import dev.workboard.command.gate.PrepareLanding;
import dev.workboard.command.gate.RestartChecks;
import dev.workboard.command.gate.ReturnChange;
import dev.workboard.delivery.change.Committer;
import dev.workboard.delivery.git.Merge;
import dev.workboard.delivery.git.ScratchRepository;
import dev.workboard.domain.Text;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CiResult;
import dev.workboard.domain.card.ForgeEvent;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.card.HoldCause;
import dev.workboard.domain.card.PullRequest;
import dev.workboard.forge.api.CiRun;
import dev.workboard.forge.api.Forge;
import dev.workboard.forge.api.ForgeRefusal;
import dev.workboard.forge.api.Pull;
import dev.workboard.forge.api.Review;
import dev.workboard.forge.text.InertText;
import dev.workboard.node.config.ForgeSettings;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Looks at a pull request that has its card's present round, and acts on its reviews, its CI and the forge's rules. */
final class Inspection {
    /** A busy branch could outrun a slow CI for ever. After this many updates a round is merged as it is, if the forge allows that. */
    private static final int MOST_UPDATES = 3;

    private static final int FAILURES_SHOWN = 3;

    private final Turn turn;
    private final Card card;
    private final CardChange change;
    private final PullRequest known;
    private final Pull pull;
    private final UpdateTurn updates;
    private List<CiResult> results = List.of();

    Inspection(Turn turn, Card card, PullRequest known, Pull pull, UpdateTurn updates) {
        this.turn = turn;
        this.card = card;
        this.known = known;
        this.pull = pull;
        this.updates = updates;
        change = requireNonNull(card.change());
    }

    void run() throws IOException {
        Forge forge = turn.forge();
        List<Review> reviews = forge.reviews(pull);
        if (new ReviewIntake(turn, card, known, pull).run(reviews)) {
            return;
        }
        PullRequest.Push push = known.push();
        boolean stale = !push.base().equals(turn.tip());
        if (stale && pull.mayConflict() && conflicts()) {
            turn.send(new RestartChecks(ChangeRound.of(card)));
            return;
        }
        List<CiRun> runs = forge.ci(push.head());
        List<CiRun> firstTry = push.retryOf() == null ? List.of() : forge.ci(push.retryOf());
        // A CI gets two polls' time to notice a push.
        boolean young = turn.services().clock().millis() - known.pushedAt()
                < 2000L * Math.min(30, turn.settings().pollSeconds());
        List<CiRun> failed = change.override() == null ? CiVerdict.failures(runs, firstTry, young) : List.of();
        results = CiVerdict.results(runs, firstTry);
        CiVerdict verdict = change.override() != null
                ? CiVerdict.PASSED
                : CiVerdict.of(
                        runs,
                        firstTry,
                        failed.isEmpty() ? List.of() : forge.ci(push.base()),
                        push.retryOf() != null,
                        young);
        switch (verdict) {
            case PENDING ->
                waitFor(
                        push.retryOf() != null
                                ? "It waits for CI, which has failed once and gets a second try."
                                : runs.isEmpty() ? "It waits for CI to start." : "It waits for CI.",
                        false);
            case RETRY -> new Publication(turn, card, known, pull).run(push.head());
            case FAILED -> returnFor(failed, runs);
            case RED_BRANCH -> {
                if (stale) {
                    turn.send(new RestartChecks(ChangeRound.of(card)));
                } else {
                    hold(
                            "CI fails on the tip of " + turn.target() + " too (" + names(failed)
                                    + "), so that is not this change's fault. It is tried again when the branch moves.",
                            HoldCause.redBranch(push.base() + " ci"));
                }
            }
            case PASSED -> mergeIfReady(reviews, runs, stale);
        }
    }

    private boolean conflicts() throws IOException {
        GateEvent.ChangeCommitted committed = requireNonNull(change.committed());
        try (ScratchRepository scratch = ScratchRepository.beside(turn.project().copy())) {
            return !turn.repositories().obtain(turn.project(), committed)
                    || !Merge.apply(scratch.repository(), committed.commit(), committed.base(), turn.tip())
                            .clean();
        }
    }

    private static String names(List<CiRun> runs) {
        return Text.some(runs.stream().map(CiRun::name).toList(), 10);
    }

    /** What the CI prints may quote hidden tests, so the worker of such a card gets only the names. */
    private void returnFor(List<CiRun> failed, List<CiRun> runs) throws IOException {
        StringBuilder reason = new StringBuilder("CI failed on the pull request: " + names(failed) + ".");
        boolean hidesTests =
                card.acceptance() != null && card.acceptance().tests().hidden();
        for (CiRun run : hidesTests ? List.<CiRun>of() : failed.subList(0, Math.min(FAILURES_SHOWN, failed.size()))) {
            String log = turn.forge()
                    .endOfLog(
                            runs.contains(run)
                                    ? known.push().head()
                                    : requireNonNull(known.push().retryOf()),
                            run);
            reason.append("\n\n")
                    .append(run.name())
                    .append(": ")
                    .append(Text.cut(run.text(), 2000))
                    .append(' ')
                    .append(run.url());
            reason.append(
                    log.isBlank()
                            ? ""
                            : "\nThe end of its log:\n"
                                    + log.replaceAll("\u001B\\[[\\d;]*m|(?m)^\\S+Z ", "")
                                            .strip());
        }
        observe(null);
        turn.send(new ReturnChange(
                ChangeRound.of(card),
                change.state(),
                CardChange.ReturnCause.CHECK_FAILED,
                turn.secrets().mask(reason.toString())));
    }

    private void mergeIfReady(List<Review> reviews, List<CiRun> runs, boolean stale) throws IOException {
        Optional<PullRequest.Wait> unmet = unmet(reviews, runs);
        if (unmet.isPresent()) {
            updates.release(card);
            waitFor(unmet.get().what(), unmet.get().onPerson());
        } else if (stale && change.override() == null && mustBeUpToDate()) {
            if (updates.take(card)) {
                turn.send(new RestartChecks(ChangeRound.of(card)));
            } else {
                waitFor("It waits for its turn to be brought up to date with " + turn.target() + ".", false);
            }
        } else {
            merge();
        }
    }

    private boolean mustBeUpToDate() throws IOException {
        return !change.beingPushed()
                && (known.push().updates() < MOST_UPDATES
                        || pull.mergeState().equals("behind")
                        || change.obstacle() != null)
                && !turn.forge().hasMergeQueue(pull.target());
    }

    private static Optional<PullRequest.Wait> onPerson(String what) {
        return Optional.of(new PullRequest.Wait(what, true));
    }

    private Optional<PullRequest.Wait> unmet(List<Review> reviews, List<CiRun> runs) throws IOException {
        if (change.state() == CardChange.State.IN_REVIEW) {
            return onPerson("It waits for an approval.");
        }
        if (turn.settings().merge() == ForgeSettings.Merger.PERSON) {
            return onPerson("It waits for a person to merge it.");
        }
        if (pull.draft()) {
            return onPerson("It waits while it is a draft.");
        }
        if (!pull.target().equals(turn.target())) {
            return onPerson("It waits until it is aimed at " + turn.target() + " again.");
        }
        // While a pull request is in the merge queue, GitHub calls it blocked.
        return change.beingPushed() ? Optional.empty() : turn.forge().unmetRule(pull, reviews, runs);
    }

    private void merge() throws IOException {
        try (Closeable merging = turn.repositories().pushes().begin()) {
            askForMerge();
        }
    }

    private void askForMerge() throws IOException {
        PullRequest.Push push = known.push();
        // The forge guards only the head. The target may have moved since the turn began, as by the merge before this
        // one.
        if (!turn.repositories().fetch(turn.project()).equals(turn.tip())) {
            return;
        }
        turn.requireLead();
        // The commit that lands is the forge's to make, so its hash is recorded only when it is read back.
        if (!turn.send(new PrepareLanding(
                Map.of(ChangeRound.of(card), new PrepareLanding.Commit(push.head(), "", push.tree())), List.of()))) {
            return;
        }
        String message = InertText.plain(Committer.of(turn.project()).messageOf(card));
        try {
            switch (turn.forge()
                    .merge(
                            pull,
                            Publication.subjectOf(card) + " (#" + pull.number() + ")",
                            message.substring(message.indexOf('\n')).strip())) {
                case MERGED ->
                    new MergeReader(turn, card, known).read(turn.forge().pull(pull.number()));
                case QUEUED -> {
                    observe(new PullRequest.Wait("It is in the forge's merge queue.", false));
                    clearHold();
                }
                case LATER -> {
                    observe(new PullRequest.Wait("It waits until the forge is ready to merge it.", false));
                    turn.send(new NoteForgeEvent(card.id(), new ForgeEvent.MergeAbandoned()));
                }
            }
        } catch (ForgeRefusal refusal) {
            hold("The pull request " + pull.url() + " was not merged. " + refusal.getMessage(), null);
        }
    }

    private void waitFor(String what, boolean onPerson) {
        observe(new PullRequest.Wait(what, onPerson));
        if (!change.landings().isEmpty()) {
            turn.send(new NoteForgeEvent(card.id(), new ForgeEvent.MergeAbandoned()));
        }
        clearHold();
    }

    private void clearHold() {
        if (change.obstacle() != null) {
            turn.send(new HoldChanges(List.of(ChangeRound.of(card)), change.state(), null, null));
        }
    }

    private void hold(String reason, @Nullable HoldCause cause) {
        updates.release(card);
        observe(null);
        turn.send(new HoldChanges(List.of(ChangeRound.of(card)), change.state(), reason, cause));
    }

    private void observe(PullRequest.@Nullable Wait waitsFor) {
        if (!results.equals(known.ci()) || !Objects.equals(waitsFor, known.waitsFor())) {
            turn.send(new NoteForgeEvent(card.id(), new ForgeEvent.PullRequestObserved(results, waitsFor)));
        }
    }
}
