package dev.workboard.query.session;

import dev.workboard.domain.board.BoardId;
import dev.workboard.projection.Progress;

/** Names one state of one view of a Sessions board. {@code scope} also changes when a session ages out, which moves no counter. */
public record SessionsRevision(String epoch, long revision, BoardId boardId, String scope) {

    /** The protocol's {@code sessionsRevision}: a sum of two counters that only rise. */
    public static long counter(Progress views, long registryRevision) {
        return views.boardsRevision() + registryRevision;
    }
}
