package dev.workboard.delivery.gate;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.Command;
import dev.workboard.command.Writer;
import dev.workboard.command.gate.ChangeRound;
import dev.workboard.command.gate.RecordChecks;
import dev.workboard.command.gate.RecordCommit;
import dev.workboard.command.gate.ReturnChange;
import dev.workboard.delivery.git.Checkout;
import dev.workboard.delivery.git.Clone;
import dev.workboard.delivery.git.Remote;
import dev.workboard.domain.Text;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CardChange.State;
import dev.workboard.domain.card.GateEvent;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Turns a submission into a commit, and checks that commit by itself. */
final class Inspection {
    /** A change goes into the log, so that every node can get it. */
    private static final int LARGEST_BUNDLE = 16 << 20;

    private static final int PATHS_NAMED = 10;

    private final Repositories repositories;
    private final ChangeFolders folders;
    private final CheckRunner checks;
    private final Writer writer;

    Inspection(Repositories repositories, ChangeFolders folders, CheckRunner checks, Writer writer) {
        this.repositories = repositories;
        this.folders = folders;
        this.checks = checks;
        this.writer = writer;
    }

    void commit(Card card, String repository) throws IOException {
        Remote remote = repositories.open(repository);
        Clone clone = remote.copy();
        ChangeFolders.Work work;
        try {
            work = folders.commit(repository, card);
        } catch (Checkout.Unusable e) {
            giveBack(card, CardChange.ReturnCause.UNUSABLE, "Git cannot commit the worktree: " + e.getMessage());
            return;
        }
        Optional<byte[]> bundle = clone.bundle(ChangeFolders.nameOf(card.id()) + "/work", work.base(), LARGEST_BUNDLE);
        boolean mayHaveMerged = requireNonNull(card.change()).round() > 1
                || card.records().attempts().size() > 1;
        if (bundle.isEmpty()) {
            giveBack(
                    card,
                    CardChange.ReturnCause.UNUSABLE,
                    "The change takes more than " + (LARGEST_BUNDLE >> 20)
                            + " MiB. Remove the large files, or have Git ignore them.");
        } else if (mayHaveMerged && clone.addsConflictMarkers(work.base(), work.commit())) {
            giveBack(card, CardChange.ReturnCause.CONFLICT, "The change still has conflict markers. Resolve them.");
        } else {
            List<String> globs = remote.settings().protectedPaths();
            List<String> touched = globs.isEmpty() ? List.of() : clone.changedFiles(work.base(), work.commit(), globs);
            send(new RecordCommit(
                    ChangeRound.of(card),
                    work.commit(),
                    work.base(),
                    bundle.get(),
                    clone.changedFiles(work.base(), work.commit(), List.of()).isEmpty(),
                    touched.stream()
                            .limit(PATHS_NAMED)
                            .map(path -> Text.cut(path, 200))
                            .toList()));
        }
    }

    void check(Card card, String repository, Path folder, BooleanSupplier wanted) throws IOException {
        GateEvent.ChangeCommitted committed =
                requireNonNull(requireNonNull(card.change()).committed());
        if (repositories.obtain(repository, committed)) {
            send(new RecordChecks(
                    ChangeRound.of(card),
                    State.CHECKING,
                    checks.run(repositories.open(repository), folder, committed.commit(), wanted)));
        } else {
            giveBack(card, CardChange.ReturnCause.UNUSABLE, MergeQueue.COMMIT_GONE);
        }
    }

    private void giveBack(Card card, CardChange.ReturnCause cause, String reason) {
        send(new ReturnChange(ChangeRound.of(card), State.CHECKING, cause, reason));
    }

    private void send(Command<?> command) {
        writer.send(command, Repositories.ACTOR).join();
    }
}
