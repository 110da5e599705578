package dev.workboard.delivery.change;

import dev.workboard.delivery.worktree.Worktree;
import dev.workboard.domain.Json;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.WorktreeEvent;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import tools.jackson.core.JacksonException;

/** The mark that ties a folder to the placement in the log that it was filled for. */
record WorktreeMarker(String placement, CardId card, String repository, String base) {
    static WorktreeMarker of(CardId card, WorktreeEvent.Placement placement) {
        return new WorktreeMarker(placement.id(), card, placement.repository(), placement.base());
    }

    static Optional<WorktreeMarker> on(Path folder) throws IOException {
        try {
            return Optional.of(Json.MAPPER.readValue(Worktree.stampOf(folder), WorktreeMarker.class));
        } catch (JacksonException none) {
            return Optional.empty();
        }
    }

    void putOn(Worktree worktree) throws IOException {
        worktree.stamp(Json.MAPPER.writeValueAsString(this));
    }
}
