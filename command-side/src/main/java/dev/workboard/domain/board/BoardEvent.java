package dev.workboard.domain.board;

import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.workspace.WorkspaceAccess;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What can happen to a board. A deleted board may be created again under the same id. */
public sealed interface BoardEvent extends DomainEvent {
    record BoardCreated() implements BoardEvent {}

    record BoardImported(
            String source,
            BoardSettings settings,
            long createdAt,
            long updatedAt,
            @Nullable Long archivedAt) implements BoardEvent {}

    record BoardConfigured(BoardSettings changed, Set<BoardSettings.Appearance> cleared) implements BoardEvent {}

    record AutoDispatchAuthorised(WorkspaceAccess access) implements BoardEvent {}

    record BoardArchived() implements BoardEvent {}

    record BoardRestored() implements BoardEvent {}

    record BoardDeleted() implements BoardEvent {}
}
