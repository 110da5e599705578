package dev.workboard.domain.card;

import dev.workboard.domain.BlobHash;
import dev.workboard.domain.FreeText;
import dev.workboard.domain.Retained;
import org.jspecify.annotations.Nullable;

/** A small file on a card. Its bytes are kept beside the log, under their SHA-256, unless it was imported without them. */
public record Attachment(
        @Retained String id,
        CardId cardId,
        long createdAt,
        @FreeText String fileName,
        int byteSize,
        @BlobHash @Nullable String sha256,
        @FreeText @Nullable String mimeType,
        @FreeText @Nullable String note) {
    public static final int MAX_BYTES = 256 * 1024;
}
