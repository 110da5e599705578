package dev.workboard.command.card;

import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Artifact;
import org.jspecify.annotations.Nullable;

/** An artifact as a worker reports it. */
public record ArtifactReport(
        @Nullable String label,
        @Nullable String url,
        @Nullable String path,
        @Nullable String mimeType) {
    public ArtifactReport {
        if (url == null && path == null) {
            throw new Refusal(Refusal.Reason.ARTIFACT_WITHOUT_LOCATION, "An artifact needs a url or a path.");
        }
    }

    public Artifact toArtifact(String id, long createdAt) {
        return new Artifact(id, createdAt, label, url, path, mimeType);
    }
}
