package dev.workboard.query.card;

import dev.workboard.domain.card.Attachment;
import dev.workboard.domain.card.CardId;
import org.jspecify.annotations.Nullable;

/** An attachment's record in the protocol's shape. */
public record AttachmentView(
        String id,
        CardId cardId,
        long createdAt,
        String fileName,
        int byteSize,
        @Nullable String mimeType,
        @Nullable String note) {
    public static AttachmentView of(Attachment file) {
        return new AttachmentView(
                file.id(),
                file.cardId(),
                file.createdAt(),
                file.fileName(),
                file.byteSize(),
                file.mimeType(),
                file.note());
    }
}
