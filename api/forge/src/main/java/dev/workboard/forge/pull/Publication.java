package dev.workboard.forge.pull;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.gate.ChangeRound;
import dev.workboard.command.gate.LandNothing;
import dev.workboard.command.gate.NoteForgeEvent;
import dev.workboard.command.gate.PreparePush;
import dev.workboard.command.gate.RestartChecks;
import dev.workboard.command.gate.ReturnChange;
import dev.workboard.delivery.change.Committer;
import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.git.LargeFiles;
import dev.workboard.delivery.git.Merge;
import dev.workboard.delivery.git.ScratchRepository;
import dev.workboard.delivery.repository.AcceptanceFiles;
import dev.workboard.domain.Text;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.Comment;
import dev.workboard.domain.card.Flag;
import dev.workboard.domain.card.ForgeEvent;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.card.PullRequest;
import dev.workboard.forge.api.Forge;
import dev.workboard.forge.api.Pull;
import dev.workboard.forge.text.Comments;
import dev.workboard.forge.text.Description;
import dev.workboard.forge.text.InertText;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Puts a card's present round on the forge: its commit, its pull request, its status and the worker's answer. Each step can be done again without
 * harm, and the log says that the round is there only after the last.
 *
 * @param known the card's pull request so far, unless it needs a new one
 */
record Publication(
        Turn turn,
        Card card,
        @Nullable PullRequest known,
        @Nullable Pull pull) {
    private static final Pattern TEMPLATE =
            Pattern.compile("(?i)(\\.github/|\\.gitea/|\\.forgejo/|docs/)?pull_request_template\\.md");
    private static final Pattern WORKFLOW = Pattern.compile("\\.(github|gitea|forgejo)/.*");
    private static final int LONGEST_TEMPLATE = 20_000;

    /** A change to the forge's own workflows would run there with the repository's secrets, so a person sees it first. */
    static boolean awaitsPerson(CardChange change) {
        return change.withholdsFiles()
                || (change.state() != CardChange.State.LANDING
                        && change.flags().stream()
                                .anyMatch(flag -> flag.kind() == Flag.Kind.GUARDED
                                        && WORKFLOW.matcher(flag.subject()).matches()));
    }

    private CardChange change() {
        return requireNonNull(card.change());
    }

    /** {@code retryOf} is given to have the CI run again, for which it gets a new commit with the same files. */
    void run(@Nullable String retryOf) throws IOException {
        GateEvent.ChangeCommitted committed = requireNonNull(change().committed());
        PullRequest.Push last = known != null && known.push().round() == change().round() ? known.push() : null;
        String base = requireNonNullElse(change().findings().passedOn(), last == null ? turn.tip() : last.base());
        if (!turn.repositories().obtain(turn.project(), committed)) {
            turn.send(ReturnChange.forMissingCommit(ChangeRound.of(card), change().state()));
            return;
        }
        if (!turn.repositories().obtainBase(turn.project(), base)) {
            turn.send(new RestartChecks(ChangeRound.of(card)));
            return;
        }
        try (ScratchRepository scratch = ScratchRepository.beside(turn.project().copy())) {
            BareRepository store = scratch.repository();
            Merge merge = Merge.apply(store, committed.commit(), committed.base(), base);
            if (!merge.clean()) {
                turn.services().turns().record(card, change().state(), merge);
                return;
            }
            String tree = AcceptanceFiles.of(card, turn.repositories()).layOver(store, merge.tree(), base);
            if (tree.equals(store.treeOf(base))) {
                turn.send(new LandNothing(ChangeRound.of(card)));
                return;
            }
            boolean sameBase = last != null && last.base().equals(base);
            push(
                    store,
                    new PullRequest.Push(
                            change().round(),
                            "",
                            tree,
                            base,
                            change().findings().passedOn() != null && change().override() == null,
                            last == null ? 0 : last.updates() + (sameBase ? 0 : 1),
                            retryOf != null || last == null || !sameBase ? retryOf : last.retryOf()));
        }
    }

    private void push(BareRepository store, PullRequest.Push wanted) throws IOException {
        PullBranch branch = new PullBranch(store, known == null ? newBranch() : known.branch());
        Optional<String> remote = branch.fetch();
        if (remote.isPresent() && known != null && !known.knows(remote.get())) {
            new PersonsCommits(turn, card, known, store).takeUp(remote.get());
            return;
        }
        if (remote.isPresent() && known == null && !holdsOnlyThisCard(store, remote.get())) {
            throw new IOException("The branch " + branch.name()
                    + " exists already, with commits that are not this card's. Delete or rename it.");
        }
        String head = headFor(store, wanted, remote);
        if (head.equals(wanted.retryOf())) {
            return; // Within one second the new commit is the same one. The next turn makes another.
        }
        PullRequest.Push push = new PullRequest.Push(
                wanted.round(),
                head,
                wanted.tree(),
                wanted.base(),
                wanted.checked(),
                wanted.updates(),
                wanted.retryOf());
        try (Closeable pushing = turn.repositories().pushes().begin()) {
            turn.requireLead();
            if ((known == null || !push.equals(known.push()))
                    && !turn.send(new PreparePush(card.id(), branch.name(), push))) {
                return;
            }
            if (!remote.equals(Optional.of(head))) {
                LargeFiles.push(store, push.base(), head);
                branch.push(remote, head);
            }
        }
        announce(store, branch.name(), push);
    }

    /** A card that has had a pull request before gets another branch, so that the forge does not take the two for one. */
    private String newBranch() {
        return "workboard/" + card.id().value().replaceAll("[^\\w-]", "-")
                + (card.pullRequest() == null ? "" : "-" + card.writes());
    }

    /** A log that was restored from a backup may not know of its own push. */
    private boolean holdsOnlyThisCard(BareRepository store, String head) throws IOException {
        return store.git
                .run(
                        "log",
                        "--format=%(trailers:key=Workboard-Card,valueonly,separator=%x20).",
                        head,
                        "^" + turn.tip(),
                        "--")
                .equals(card.id().value() + ".");
    }

    /** The branch is one commit, which each round replaces. Once a person has committed to it, commits are only added. */
    private String headFor(BareRepository store, PullRequest.Push wanted, Optional<String> remote) throws IOException {
        Committer committer = Committer.of(turn.project());
        String message = InertText.plain(committer.messageOf(card));
        if (remote.isEmpty() || known == null) {
            return committer.commit(store, message, wanted.tree(), List.of(wanted.base()));
        }
        String present = remote.get();
        boolean hasBase = store.isAncestor(wanted.base(), present);
        boolean mayStay = known.shared() || known.holdsRound(present, wanted.round());
        if (mayStay && hasBase && store.treeOf(present).equals(wanted.tree()) && !present.equals(wanted.retryOf())) {
            return present;
        }
        if (!known.shared()) {
            return committer.commit(store, message, wanted.tree(), List.of(wanted.base()));
        }
        return committer.commit(
                store, message, wanted.tree(), hasBase ? List.of(present) : List.of(present, wanted.base()));
    }

    private void announce(BareRepository store, String branch, PullRequest.Push push) throws IOException {
        Forge forge = turn.forge();
        Description description = new Description(card, turn.urlOf(card));
        forge.postPassed(push.head(), description.status(), turn.urlOf(card));
        Pull open = pull != null
                ? pull
                : forge.pullFrom(branch, turn.target()).filter(Pull::open).orElse(null);
        if (open == null) {
            turn.requireLead();
            open = forge.openPull(
                    branch, turn.target(), subjectOf(card), description.fill(template(store, push.base())));
        } else {
            String updated = description.update(open.body());
            if (!updated.equals(open.body())) {
                forge.describe(open, updated);
            }
            Comment.Remark answer = change().submission().summary();
            if (answer != null && known != null && known.number() != null && hasEarlierRound(known)) {
                new Comments(forge, open.number())
                        .ensure(
                                "round " + push.round(),
                                "**Round " + push.round() + ".** " + InertText.markdown(answer.body()));
            }
        }
        turn.send(new NoteForgeEvent(
                card.id(), new ForgeEvent.PullRequestUpdated(open.number(), open.url(), push.head())));
    }

    private boolean hasEarlierRound(PullRequest known) {
        return known.heads().stream().anyMatch(head -> head.round() < change().round());
    }

    /** Returns the first line of the message with which a card lands. */
    static String subjectOf(Card card) {
        String message =
                requireNonNull(requireNonNull(card.change()).committed()).message();
        return InertText.plain(Text.cut(
                requireNonNullElse(message, card.title()).lines().findFirst().orElse(""), 200));
    }

    private static String template(BareRepository store, String base) throws IOException {
        Optional<String> path = store
                .git
                .names("ls-tree", "-z", "--name-only", base, ".", ".github/", ".gitea/", ".forgejo/", "docs/")
                .stream()
                .filter(name -> TEMPLATE.matcher(name).matches())
                .findFirst();
        String text = path.isEmpty() ? "" : store.textAt(base, path.get()).orElse("");
        // Gitea's templates may begin with settings between two rules.
        return Text.cut(text.replaceFirst("(?s)\\A\\uFEFF?(---\\R.*?\\R---\\R)?", ""), LONGEST_TEMPLATE);
    }
}
