package dev.workboard.delivery.change;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.workboard.delivery.git.Folders;
import dev.workboard.delivery.repository.Project;
import dev.workboard.delivery.repository.Repositories;
import dev.workboard.delivery.worktree.Worktree;
import dev.workboard.domain.Json;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.WorktreeEvent;
import dev.workboard.domain.session.SessionKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * Migrates the worktrees of format 2, which kept what it knew of each in a file under {@code repositories/cards}. Each is recorded in the log
 * when its card is first looked at, and its file is then deleted. The folder's files are not touched.
 */
record FormerNotes(Repositories repositories) {
    /**
     * @param round the latest round whose work the folder has
     * @param mergedRound the latest round after whose return the tip was merged in
     */
    @JsonIgnoreProperties(ignoreUnknown = true)
    private record Note(CardId card, String repository, String base, int round, int mergedRound, int parents) {}

    private Path folder() {
        return repositories.folder().resolve("cards");
    }

    private Path noteOf(CardId card) {
        return folder().resolve(SessionKey.part(card.value()) + ".json");
    }

    boolean exist(CardId card) {
        return Files.exists(noteOf(card));
    }

    /** Returns the cards that still have a note. A damaged note goes by the name of its file, which is its card's id unless that was imported. */
    List<CardId> cards() throws IOException {
        return Folders.list(folder()).stream()
                .filter(file -> file.toString().endsWith(".json"))
                .map(file -> read(file)
                        .map(Note::card)
                        .orElseGet(
                                () -> new CardId(file.getFileName().toString().replaceFirst("\\.json$", ""))))
                .toList();
    }

    private static Optional<Note> read(Path file) {
        try {
            return Optional.of(Json.MAPPER.readValue(file, Note.class));
        } catch (JacksonException damaged) {
            return Optional.empty();
        }
    }

    /** Takes a card's folder over if it has a note, and returns whether it had. {@code card} is null if it was deleted. */
    boolean adopt(CardId id, @Nullable Card card, Path folder, int node, Consumer<WorktreeEvent.WorktreePrepared> log)
            throws IOException {
        if (!exist(id)) {
            return false;
        }
        Optional<Note> found = read(noteOf(id));
        Note note = found.isPresent() ? found.get() : reconstruct(id, card);
        if (note != null && (card == null || card.worktree() == null)) {
            Project project = repositories.open(note.repository);
            WorktreeEvent.Placement placement = new WorktreeEvent.Placement(
                    note.repository,
                    UUID.randomUUID().toString(),
                    node,
                    folder.toString(),
                    note.base,
                    note.base,
                    List.of());
            if (Files.isDirectory(folder) && repositories.obtainBase(project, note.base)) {
                Worktree worktree = new Worktree(project.copy(), folder);
                worktree.forgetAllBut(note.base);
                WorktreeMarker.of(id, placement).putOn(worktree);
            }
            Files.deleteIfExists(project.copy().folder.resolve("indexes").resolve(folder.getFileName()));
            CardChange.Snapshot last =
                    card == null || card.change() == null ? null : card.change().snapshot();
            // Where another node has made a later round, this folder is outdated.
            if (card != null && (last == null || last.round() <= note.round)) {
                log.accept(new WorktreeEvent.WorktreePrepared(placement, note.mergedRound, note.parents));
            }
        }
        Files.delete(noteOf(id));
        return true;
    }

    /** Format 2 also kept each folder's base as a ref of its clone. */
    private @Nullable Note reconstruct(CardId id, @Nullable Card card) throws IOException {
        int round = card == null || card.change() == null ? 0 : card.change().round();
        for (String repository : repositories.names()) {
            Optional<String> base = repositories.open(repository).copy().kept(CardWorktrees.refOf(id) + "/base");
            if (base.isPresent()) {
                return new Note(id, repository, base.get(), round, Math.max(0, round - 1), -1);
            }
        }
        return null;
    }
}
