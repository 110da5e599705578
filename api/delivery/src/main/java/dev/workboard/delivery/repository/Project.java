package dev.workboard.delivery.repository;

import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.git.GitPath;
import dev.workboard.delivery.git.Remote;
import dev.workboard.delivery.git.SourceCheckout;
import dev.workboard.delivery.worktree.Exclusions;
import dev.workboard.delivery.worktree.Layout;
import dev.workboard.delivery.worktree.Layouts;
import dev.workboard.delivery.worktree.Worktree;
import dev.workboard.domain.Text;
import dev.workboard.domain.Values;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.repository.GeneratedFiles;
import dev.workboard.node.config.Repository;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One repository of the settings, as it is opened for one piece of work.
 *
 * @param definition the digest of one runner's definition of the checks, once that work is bound to it. Runners may differ, and only runs of
 *     one definition can be compared.
 */
public record Project(
        String name,
        Repository settings,
        Remote remote,
        @Nullable String definition) {
    private static final int PATHS_NAMED = 10;

    public Project boundTo(@Nullable String otherDefinition) {
        return new Project(name, settings, remote, otherDefinition);
    }

    /** Returns it for running the code of some cards' changes, which is isolated if any of their workers was. */
    public Project forChangesOf(List<Card> cards) {
        return new Project(name, settings.forChangesOf(cards), remote, definition);
    }

    /** Returns Workboard's clone of it. */
    public BareRepository copy() {
        return remote.copy();
    }

    /** Names the first of the protected files that a commit changes. */
    public List<String> protectedFilesIn(BareRepository store, String base, String commit) throws IOException {
        List<String> paths = new ArrayList<>(store.changedFiles(base, commit, settings.protectedPaths()));
        paths.removeAll(store.changedFiles(base, commit, settings.unprotected()));
        return paths.stream()
                .limit(PATHS_NAMED)
                .map(path -> Text.cut(path, 200))
                .toList();
    }

    public Layouts layouts(BareRepository having) {
        return new Layouts(remote, having);
    }

    /** Gives a worktree the ignored files that the settings name. */
    public void copyInto(Worktree worktree) throws IOException {
        if (!settings.copy().isEmpty()) {
            worktree.copyIn(
                    checkout()
                            .orElseThrow(() -> new IOException(
                                    "The settings ask for copies from " + settings.url() + ", which is no checkout."))
                            .top(),
                    settings.copy());
        }
    }

    public Optional<SourceCheckout> checkout() {
        return Optional.ofNullable(remote.checkout());
    }

    /** Returns the hooks of the person's checkout that run as checks. None does where runners check, since a runner takes no program from the server. */
    public List<Path> hooks() throws IOException {
        return remote.checkout() == null || settings.checksOnRunners()
                ? List.of()
                : remote.checkout().commitHooks();
    }

    /** Takes the files that the settings ask to have copied out of those that the checks seem to have written. */
    public GeneratedFiles withoutCopies(GeneratedFiles written) {
        return new GeneratedFiles(
                Values.without(written.untracked(), this::isCopied),
                Values.without(written.rewritten(), file -> isCopied(file.path())));
    }

    private boolean isCopied(String path) {
        return settings.copy().stream()
                .anyMatch(copy -> GitPath.of(copy).isWithin(GitPath.of(path))
                        || GitPath.of(path).isWithin(GitPath.of(copy)));
    }

    /** Makes a worktree hold a commit that is on the branch or has been screened, and nothing else. */
    public Layout checkOut(Worktree worktree, String commit, String base, String branch) throws IOException {
        Layout layout = layoutOf(worktree, commit, base, branch);
        checkOut(worktree, layout);
        return layout;
    }

    public Layout layoutOf(Worktree worktree, String commit, String base, String branch) throws IOException {
        return layouts(worktree.lender())
                .of(commit, base, branch, new Exclusions(GeneratedFiles.NONE, settings.copy()));
    }

    public void checkOut(Worktree worktree, Layout layout) throws IOException {
        worktree.reset(layout);
        copyInto(worktree);
    }
}
