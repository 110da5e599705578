package dev.workboard.domain.card;

import dev.workboard.domain.FreeText;
import dev.workboard.domain.Retained;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Changes to the lists on a card. */
public sealed interface RecordEvent extends CardEvent {
    record CommentAdded(@Retained String id, @FreeText String body) implements RecordEvent {}

    record LinkAdded(Link link) implements RecordEvent {}

    record LinksRemoved(@Retained List<String> ids) implements RecordEvent {}

    record ProofAdded(Proof proof) implements RecordEvent {}

    record ProofSettled(@Retained String id, Proof.Outcome status) implements RecordEvent {}

    record ArtifactAdded(Artifact artifact) implements RecordEvent {}

    record AttachmentAdded(Attachment attachment) implements RecordEvent {}

    record AttachmentDeleted(@Retained String id) implements RecordEvent {}

    record WorkerLogged(WorkerLog log) implements RecordEvent {}

    /**
     * Stores the card's findings. It does not count as activity: alone in a write, it leaves {@code updatedAt} as it
     * was.
     */
    record DiagnosticsRefreshed(List<Finding.Kind> kinds) implements RecordEvent {}

    /** Each list that is present takes the place of what the card showed, apart from dependency links. */
    record RecordsReplaced(
            @Nullable List<Attempt> attempts,
            @Nullable List<Comment> comments,
            @Nullable List<Link> links,
            @Nullable List<Proof> proof,
            @Nullable List<Artifact> artifacts,
            @Nullable List<WorkerLog> workerLogs,
            @Nullable List<Finding> diagnostics,
            @Nullable List<Notification> notifications)
            implements RecordEvent {
        public static final RecordsReplaced NOTHING =
                new RecordsReplaced(null, null, null, null, null, null, null, null);
    }
}
