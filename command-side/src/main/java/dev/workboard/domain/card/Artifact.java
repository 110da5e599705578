package dev.workboard.domain.card;

import org.jspecify.annotations.Nullable;

/** A reference to something that the work produced. */
public record Artifact(
        String id,
        long createdAt,
        @Nullable String label,
        @Nullable String url,
        @Nullable String path,
        @Nullable String mimeType) {}
