package dev.workboard.domain.card;

import org.jspecify.annotations.Nullable;

/** A small file on a card. Its bytes are kept beside the log, under their SHA-256, unless it was imported without them. */
public record Attachment(
        String id,
        CardId cardId,
        long createdAt,
        String fileName,
        int byteSize,
        @Nullable String sha256,
        @Nullable String mimeType,
        @Nullable String note) {
    public static final int MAX_BYTES = 256 * 1024;
}
