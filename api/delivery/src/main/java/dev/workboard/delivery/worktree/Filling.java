package dev.workboard.delivery.worktree;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.stream.Collectors.joining;

import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.git.Folders;
import dev.workboard.delivery.git.Git;
import dev.workboard.domain.Json;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** Writes a layout into a worktree and its submodules. */
record Filling(Worktree worktree) {
    void reset(Layout layout) throws IOException {
        if (worktree.exists()) {
            try {
                fill(layout, true);
                return;
            } catch (InterruptedIOException e) {
                throw e;
            } catch (IOException leftovers) {
                LoggerFactory.getLogger(Filling.class)
                        .debug("The folder {} is made anew: {}", worktree.folder(), leftovers.getMessage());
            }
        }
        worktree.discard();
        fill(layout, true);
    }

    void update(Layout layout) throws IOException {
        fill(layout, false);
    }

    private void fill(Layout layout, boolean clean) throws IOException {
        Path folder = Files.createDirectories(worktree.folder());
        BareRepository store = worktree.store();
        BareRepository.unlock(worktree.state());
        List<Worktree> earlier =
                clean ? List.of() : List.copyOf(worktree.submodules().values());
        writer(store).run("read-tree", "--reset", "-u", layout.files());
        if (clean) {
            worktree.clean(worktree.setupFiles().paths(), List.of());
        }
        new WorkerRepository(folder).create(layout, worktree.lender(), store, worktree.index());
        note(layout);
        Set<Path> wanted = layout.submodules().stream()
                .map(submodule -> folder.resolve(submodule.path()))
                .collect(Collectors.toSet());
        for (Worktree old : clean ? worktree.submodules().values() : earlier) {
            if (!wanted.contains(old.folder()) && old.layout().isPresent()) {
                new Filling(old).vacate(clean);
            }
        }
        for (Layout.Submodule submodule : layout.submodules()) {
            new Filling(worktree.submodule(submodule.path(), submodule.source()))
                    .fillAsSubmodule(submodule.layout(), clean);
        }
    }

    /** Files are written through the clone, so that what Git LFS downloads is there for the next worktree. */
    private Git writer(BareRepository store) throws IOException {
        if (worktree.isSubmodule()) {
            return worktree.git();
        }
        BareRepository clone = worktree.lender();
        String lenders = Stream.of(store.objects(), clone.settings.checkoutObjects())
                .filter(Objects::nonNull)
                .map(objects -> WorkerRepository.quoted(objects.toString()))
                .collect(joining(":"));
        return worktree.git()
                .with(Map.of("GIT_DIR", clone.folder.toString(), "GIT_ALTERNATE_OBJECT_DIRECTORIES", lenders));
    }

    /** Stores what {@link Worktree#layout} returns. */
    private void note(Layout layout) throws IOException {
        Folders.replace(
                worktree.state().resolve(Worktree.LAYOUT),
                Json.MAPPER.writeValueAsString(new Layout(
                        layout.pinned(),
                        layout.files(),
                        layout.head(),
                        layout.branch(),
                        layout.conflicts(),
                        Map.of(),
                        Map.of(),
                        layout.excludes(),
                        "",
                        List.of())));
    }

    private void fillAsSubmodule(Layout layout, boolean clean) throws IOException {
        if (clean) {
            reset(layout);
        } else if (!worktree.exists()
                || !new WorkerRepository(worktree.folder()).head().equals(Optional.of(layout.head()))) {
            vacate(false);
            fill(layout, true);
        }
    }

    /** Empties a submodule's folder. Unless it holds nobody's work, one with edits is set aside. */
    private void vacate(boolean disposable) throws IOException {
        Path folder = worktree.folder();
        if (new WorkerRepository(folder).exists() && Files.isDirectory(folder, NOFOLLOW_LINKS)) {
            if (!disposable
                    && (!worktree.exists()
                            || !worktree.written().paths().isEmpty()
                            || worktree.movedTo().isPresent())) {
                Folders.setAside(folder, worktree.keptFolder());
            }
            Folders.remove(folder);
            Files.createDirectory(folder);
        }
        Folders.remove(worktree.state());
    }
}
