package dev.workboard.delivery;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.Writer;
import dev.workboard.delivery.change.CardWorktrees;
import dev.workboard.delivery.change.WorktreeCleanup;
import dev.workboard.delivery.change.WorktreeLeases;
import dev.workboard.delivery.change.WorktreePreparation;
import dev.workboard.delivery.check.Baselines;
import dev.workboard.delivery.check.Checks;
import dev.workboard.delivery.check.SetupCache;
import dev.workboard.delivery.git.Git;
import dev.workboard.delivery.repository.Repositories;
import dev.workboard.domain.Text;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.session.SessionKey;
import dev.workboard.domain.workspace.Workspace;
import dev.workboard.node.config.LiveSettings;
import dev.workboard.workers.dispatch.Workspaces;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives workers plain folders and Git worktrees. */
public final class GitWorkspaces implements Workspaces {
    private static final Logger LOG = LoggerFactory.getLogger(GitWorkspaces.class);

    private final LiveSettings settings;
    private final Path root;
    private final WorktreeLeases leases;
    private final Repositories repositories;
    private final WorktreePreparation preparation;
    private final WorktreeCleanup cleanup;

    public GitWorkspaces(
            LiveSettings settings,
            Repositories repositories,
            CardWorktrees worktrees,
            WorktreeLeases leases,
            Baselines baselines,
            Checks checks,
            SetupCache setups,
            Writer writer) {
        this.repositories = repositories;
        this.settings = settings;
        this.leases = leases;
        preparation = new WorktreePreparation(repositories, worktrees, baselines, checks, setups, writer);
        cleanup = new WorktreeCleanup(repositories, worktrees);
        root = repositories.workFolder();
    }

    @Override
    public Prepared prepareIn(String repository, Card card, boolean runsHere) throws IOException {
        return preparation.prepare(repository, card, runsHere);
    }

    @Override
    public void lease(CardId card) {
        leases.lease(card);
    }

    @Override
    public void release(CardId card) {
        leases.release(card);
    }

    @Override
    public Optional<String> whyNotIn(String repository) {
        return repositories.trouble(repository);
    }

    @Override
    public Prepared prepare(Card card, boolean fullHost) throws IOException {
        // A reviewer has not been admitted to the card's own folder.
        Workspace wanted = card.atGate() ? null : card.get(Field.WORKSPACE);
        String home = settings.now().agent(card.owner()).workspace();
        if (wanted == null && home != null) {
            return new Prepared(existing(home), null);
        }
        if (wanted == null || wanted.kind() == Workspace.Kind.SCRATCH) {
            return new Prepared(Files.createDirectories(scratchOf(card.id())), wanted, true);
        }
        String path = card.hostPath();
        if (path == null || !Path.of(path).isAbsolute()) {
            throw new IOException("a " + Text.word(wanted.kind()) + " workspace needs an absolute path");
        }
        if (wanted.kind() == Workspace.Kind.WORKTREE && fullHost) {
            return worktree(card.id(), path, wanted.sourcePath() != null ? wanted.sourceBranch() : wanted.branch());
        }
        // Without full authority a worktree is narrowed to its folder, so that the host runs none of the
        // repository's hooks. The folder is the configured one, which admission found to be the same, and which the
        // card's author cannot repoint.
        return new Prepared(
                existing(fullHost ? path : requireNonNull(home)),
                wanted.kind() == Workspace.Kind.DIR
                        ? wanted
                        : new Workspace(Workspace.Kind.DIR, path, null, null, null));
    }

    private static Path existing(String path) throws IOException {
        if (!Files.isDirectory(Path.of(path))) {
            throw new IOException("there is no folder " + path);
        }
        return Path.of(path);
    }

    private Prepared worktree(CardId card, String source, @Nullable String base) throws IOException {
        Path folder = worktreeOf(card);
        String branch = new LinkedWorktree(folder).prepare(new Git(existing(source)), requireNonNullElse(base, "HEAD"));
        return new Prepared(folder, new Workspace(Workspace.Kind.WORKTREE, folder.toString(), branch, source, base));
    }

    @Override
    public List<CardId> cardsWithFolders() {
        return Arrays.stream(requireNonNullElse(root.toFile().list(), new String[0]))
                .filter(name -> name.matches("(wb|scratch|review)-.+"))
                .map(name -> new CardId(name.substring(name.indexOf('-') + 1)))
                .distinct()
                .toList();
    }

    /** Removes an empty scratch folder, and a worktree with no changed, new or ignored file and no commit of its own. */
    @Override
    public Optional<String> tidy(CardId card) {
        cleanup.removeReviewCopy(card);
        scratchOf(card).toFile().delete();
        Path folder = worktreeOf(card);
        if (!Files.exists(folder.resolve(".git"))) {
            return Optional.empty();
        }
        try {
            new LinkedWorktree(folder).removeIfUnused();
        } catch (IOException e) {
            LOG.warn("The worktree {} was not tidied away: {}", folder, e.getMessage());
        }
        return Files.exists(folder) ? Optional.empty() : Optional.of(folder.toString());
    }

    private Path scratchOf(CardId card) {
        return root.resolve("scratch-" + SessionKey.part(card.value()));
    }

    private Path worktreeOf(CardId card) {
        return root.resolve("wb-" + SessionKey.part(card.value()));
    }
}
