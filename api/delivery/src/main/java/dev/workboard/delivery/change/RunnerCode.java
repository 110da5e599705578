package dev.workboard.delivery.change;

import static java.util.Objects.requireNonNull;

import dev.workboard.delivery.check.Baselines;
import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.git.FileChange;
import dev.workboard.delivery.git.Packs;
import dev.workboard.delivery.repository.Project;
import dev.workboard.delivery.repository.Repositories;
import dev.workboard.delivery.worktree.Exclusions;
import dev.workboard.delivery.worktree.Layout;
import dev.workboard.delivery.worktree.VerbatimFiles;
import dev.workboard.delivery.worktree.Worktree;
import dev.workboard.domain.Json;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CardWorktree;
import dev.workboard.domain.card.Flag;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.card.WorktreeEvent;
import dev.workboard.table.RunnerRunTable;
import dev.workboard.table.RunnerRunTable.Code;
import dev.workboard.workers.fleet.CodeExchange;
import dev.workboard.workers.fleet.Sync;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/**
 * Lends a card's worktree to a runner, and puts the runner's work back into it. From there the work is handed in as if its run had
 * taken place on the server.
 */
public record RunnerCode(Repositories repositories, CardWorktrees worktrees, Baselines baselines)
        implements CodeExchange {
    @Override
    public Code lend(String repository, Card card) throws IOException {
        CardChange change = card.change();
        if (card.atGate()) {
            GateEvent.ChangeCommitted reviewed =
                    requireNonNull(requireNonNull(change).committed());
            return new Code(repository, reviewed.commit(), reviewed.base(), change.round(), null);
        }
        CardWorktree known = requireNonNull(card.worktree());
        try {
            // The runner must know what the setup and the checks write, or it would send all that back.
            baselines.await(repositories.open(repository), known.placement().base(), any -> true);
        } catch (IOException e) {
            LoggerFactory.getLogger(RunnerCode.class)
                    .info("A run starts on a runner without a baseline: {}", Repositories.describe(e));
        }
        return new Code(
                repository,
                known.placement().commit(),
                known.placement().base(),
                known.round(),
                change == null ? null : change.landedCommit());
    }

    @Override
    public Packed pack(RunnerRunTable.Run run, List<String> known, Path file) throws IOException {
        Code code = requireNonNull(run.code());
        return worktrees.locked(run.card(), () -> {
            Project project = repositories.open(code.repository());
            Card card = worktrees.read(run.card());
            Worktree worktree = new Worktree(
                    project.copy(),
                    run.reviews() ? worktrees.reviewFolderOf(run.card()) : worktrees.folderOf(run.card()));
            if (card == null || !(run.reviews() ? worktree.exists() : worktrees.isCurrent(project, card))) {
                throw new IOException("The server that prepared the run's code is gone.");
            }
            Layout layout = new VerbatimFiles(worktree)
                    .export(
                            run.reviews()
                                    ? project.layouts(project.copy())
                                            .of(code.commit(), code.base(), "review", Exclusions.NONE)
                                    : worktrees.layoutOf(
                                            project,
                                            card,
                                            requireNonNull(card.worktree()).placement()),
                            project.settings().copy());
            new Packs(worktree.store()).write(file, layout.objects().distinct().toList(), known);
            return new Packed(project.copy().shallow(), Json.MAPPER.writeValueAsString(layout));
        });
    }

    @Override
    public void takeBack(RunnerRunTable.Run run, Sync.Change change, Path pack) throws IOException {
        Code code = requireNonNull(run.code());
        worktrees.locked(run.card(), () -> {
            Project project = repositories.open(code.repository());
            Card card = worktrees.read(run.card());
            if (card == null
                    || !run.claim().equals(card.launchToken())
                    || !repositories.obtainBase(project, code.base())) {
                throw new Refusal(
                        Refusal.Reason.CHANGE_REFUSED, "The card or its branch has gone on without this run.");
            }
            if (!worktrees.isCurrent(project, card)) {
                worktrees.disposal().clearOutdated(card.id());
            }
            Worktree worktree = worktrees.of(project, card.id());
            new Packs(worktree.store()).admit(pack, change.commit(), code.base());
            WorktreeEvent.Placement placement = worktrees.placement(
                    project,
                    card.id(),
                    code.base(),
                    importWork(project, card, worktree, code.base(), change),
                    change.unresolved());
            worktrees.reserve(project, card.id(), placement);
            worktrees.fill(project, card, placement, worktrees.layoutOf(project, card, placement));
            List<Flag> flags = Stream.concat(
                            change.nestedRepositories().stream()
                                    .map(path -> new Flag(Flag.Kind.NESTED_REPOSITORY, path)),
                            change.submoduleEdits().stream().map(path -> new Flag(Flag.Kind.SUBMODULE_EDIT, path)))
                    .toList();
            return worktrees.record(
                    card.id(),
                    run.claim(),
                    new WorktreeEvent.WorkReceived(placement, run.runner(), Flag.bounded(flags)));
        });
    }

    /** Returns the runner's work as a commit in the form in which Git stores it. Until the folder is stamped again, the work that was lent counts. */
    private String importWork(Project project, Card card, Worktree worktree, String base, Sync.Change change)
            throws IOException {
        BareRepository store = worktree.store();
        Optional<Layout> lent = worktree.layout();
        Exclusions exclusions = worktrees.knownExclusions(project);
        worktree.stamp("");
        // The sides of the conflicts are passed on, for those that the runner's worker has left unresolved.
        worktree.update(project.layouts(store)
                .of(base, base, CardWorktrees.branchOf(card.id()), exclusions)
                .at(base, lent.map(Layout::conflicts).orElse(List.of())));
        String tree = store.edited(
                change.commit(),
                store.changes(base, change.commit()).stream()
                        .filter(file -> !file.before().exists() && exclusions.isCopied(file.path()))
                        .map(FileChange::before)
                        .toList());
        return store.commit(new VerbatimFiles(worktree).importFrom(tree, base), base, change.message());
    }
}
