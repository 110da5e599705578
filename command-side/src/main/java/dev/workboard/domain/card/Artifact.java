package dev.workboard.domain.card;

import dev.workboard.domain.FreeText;
import dev.workboard.domain.Retained;
import org.jspecify.annotations.Nullable;

/** A reference to something that the work produced. */
public record Artifact(
        @Retained String id,
        long createdAt,
        @FreeText @Nullable String label,
        @FreeText @Nullable String url,
        @FreeText @Nullable String path,
        @FreeText @Nullable String mimeType) {}
