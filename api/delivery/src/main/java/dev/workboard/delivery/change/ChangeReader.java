package dev.workboard.delivery.change;

import static java.util.Objects.requireNonNull;

import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.git.Diff;
import dev.workboard.delivery.git.FileChange;
import dev.workboard.delivery.git.Merge;
import dev.workboard.delivery.git.ScratchRepository;
import dev.workboard.delivery.repository.Project;
import dev.workboard.delivery.repository.Repositories;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Text;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.card.LineComment;
import dev.workboard.query.bus.Queries;
import dev.workboard.query.gate.FindRoundsCommit;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a card's change for its reviewers, and their comments for its worker. */
public record ChangeReader(Repositories repositories, Queries queries) {
    private static final int LINES_AROUND = 3;
    private static final int LONGEST_LINE = 300;

    /** Returns the latest commit of a card's change, once the clone has it. */
    GateEvent.ChangeCommitted latest(Card card) throws IOException {
        CardChange change = card.change();
        if (change == null || change.repository() == null || change.snapshot() == null) {
            throw new Refusal(
                    Refusal.Reason.NO_CHANGE,
                    card.describe()
                            + " has no commit yet. Only work that was submitted on a board with a repository has one.");
        }
        return obtained(card, change.snapshot().committed());
    }

    private GateEvent.ChangeCommitted obtained(Card card, GateEvent.ChangeCommitted committed) throws IOException {
        if (!repositories.obtain(projectOf(card), committed)) {
            throw new Refusal(
                    Refusal.Reason.CONTENT_GONE, "The commit " + committed.commit() + " is no longer to be had.");
        }
        return committed;
    }

    private Project projectOf(Card card) throws IOException {
        return repositories.open(requireNonNull(requireNonNull(card.change()).repository()));
    }

    /** With {@code sinceRound}, that round is first put on the latest one's base, so that what came in from the branch does not show. */
    public Diff diff(Card card, @Nullable Integer sinceRound, @Nullable String path, int limit) throws IOException {
        GateEvent.ChangeCommitted now = latest(card);
        BareRepository clone = projectOf(card).copy();
        int round = requireNonNull(card.change()).round();
        if (sinceRound != null && sinceRound > round) {
            throw Refusal.invalid(
                    "sinceRound", "The change is in round " + round + ", so there is no round " + sinceRound + ".");
        }
        Optional<GateEvent.ChangeCommitted> earlier = sinceRound == null
                ? Optional.empty()
                : queries.ask(new FindRoundsCommit(card.id(), sinceRound)).join();
        if (earlier.isEmpty()) {
            return Diff.of(clone, now.base(), now.base(), now.commit(), path, limit);
        }
        GateEvent.ChangeCommitted then = obtained(card, earlier.get());
        try (ScratchRepository scratch = ScratchRepository.beside(clone)) {
            BareRepository store = scratch.repository();
            Merge rebased = Merge.apply(store, then.commit(), then.base(), now.base());
            // A file that conflicts has no earlier version on this base, so all that the change does to it shows.
            String from = store.edited(
                    rebased.tree(),
                    store.changes(rebased.tree(), now.base()).stream()
                            .filter(file ->
                                    rebased.conflicts().contains(file.path().toString()))
                            .map(FileChange::after)
                            .toList());
            return Diff.of(store, now.base(), from, now.commit(), path, limit);
        }
    }

    /** Refuses a comment on a line that the card's latest commit does not have. */
    public void requireLines(Card card, List<LineComment> comments) throws IOException {
        GateEvent.ChangeCommitted now = latest(card);
        BareRepository clone = projectOf(card).copy();
        for (LineComment comment : comments) {
            Optional<Long> lines = textOf(clone, now.commit(), comment)
                    .map(text -> text.lines().count());
            if (lines.isEmpty() || comment.line() > lines.get()) {
                throw Refusal.invalid(
                        "lines",
                        lines.map(count -> comment.path() + " has only " + count + " lines, so there is no line "
                                        + comment.line() + ".")
                                .orElse("The change has no file " + comment.path()
                                        + ". For a file that it deletes, give side: old."));
            }
        }
    }

    private static Optional<String> textOf(BareRepository clone, String commit, LineComment comment)
            throws IOException {
        return clone.textAt(commit + (comment.side() == LineComment.Side.OLD ? "^" : ""), comment.path());
    }

    /** Returns the part of a prompt that shows the code around the last review's comments, as the reviewer saw it. */
    String quoteCommentedLines(Card card) throws IOException {
        List<CardChange.Return> returns =
                card.change() == null ? List.of() : card.change().returns();
        CardChange.Return last = returns.isEmpty() ? null : returns.get(returns.size() - 1);
        if (last == null || last.commit() == null || last.lineComments().isEmpty()) {
            return "";
        }
        BareRepository clone = projectOf(card).copy();
        StringBuilder text = new StringBuilder("\n## The lines that the review speaks of\n");
        for (LineComment comment : last.lineComments()) {
            List<String> lines =
                    textOf(clone, last.commit(), comment).orElse("").lines().toList();
            text.append('\n').append(comment.place()).append(":\n");
            for (long number = Math.max(1, comment.line() - LINES_AROUND);
                    comment.line() > 0 && number <= Math.min(lines.size(), comment.line() + LINES_AROUND);
                    number++) {
                text.append("%s %5d | %s\n"
                        .formatted(
                                number == comment.line() ? ">" : " ",
                                number,
                                Text.cut(lines.get((int) number - 1), LONGEST_LINE)));
            }
            text.append("  Comment: ")
                    .append(comment.body().replace("\n", "\n  "))
                    .append('\n');
        }
        return text.toString();
    }
}
