package dev.workboard.domain.board;

import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.Retained;
import dev.workboard.domain.session.SessionsSpec;
import dev.workboard.domain.workspace.WorkspaceAccess;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What can happen to a board. A deleted board may be created again under the same id. */
public sealed interface BoardEvent extends DomainEvent {
    record BoardCreated() implements BoardEvent {}

    record BoardImported(
            @Retained String source,
            BoardSettings settings,
            long createdAt,
            long updatedAt,
            @Nullable Long archivedAt) implements BoardEvent {}

    record BoardConfigured(BoardSettings changed, Set<BoardSettings.Clearable> cleared) implements BoardEvent {}

    record AutoDispatchAuthorised(WorkspaceAccess access) implements BoardEvent {}

    /**
     * Sets the columns and scope of a Sessions board. A board that is created with this event stays a Sessions board.
     */
    record SessionsSpecSet(SessionsSpec spec) implements BoardEvent {}

    /** An event that changes only pins, which are no part of a board's summary. It is alone in its write. */
    interface Pinning {}

    record SessionPinned(
            @Retained String sessionKey, @Retained String columnId) implements BoardEvent, Pinning {}

    record SessionUnpinned(@Retained String sessionKey) implements BoardEvent, Pinning {}

    record BoardArchived() implements BoardEvent {}

    /** Holds the whole policy. Without one, the board has none any more. */
    record PolicySet(@Nullable Policy policy) implements BoardEvent {}

    record BoardRestored() implements BoardEvent {}

    record BoardDeleted() implements BoardEvent {}
}
