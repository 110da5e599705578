package dev.workboard.query.card;

import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Attachment;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.Base64;
import java.util.Optional;

/** An attachment with its bytes. */
public record ReadAttachment(String id) implements Query<ReadAttachment.Content> {
    public record Content(int version, AttachmentView attachment, String contentBase64) {}

    @Override
    public Content run(Lookup views) {
        Attachment attachment = views.cards("SELECT card FROM attachments WHERE id = ?", id).stream()
                .flatMap(card -> card.records().attachments().stream())
                .filter(candidate -> candidate.id().equals(id))
                .findFirst()
                .orElseThrow(() -> Refusal.notFound(Refusal.Reason.ATTACHMENT_NOT_FOUND, "attachment", id));
        byte[] content = Optional.ofNullable(attachment.sha256())
                .flatMap(sha256 -> views.logOf(attachment.cardId()).read(log -> log.blob(sha256)))
                .orElseThrow(() -> new Refusal(
                        Refusal.Reason.CONTENT_GONE,
                        "The content of the attachment " + id
                                + " was redacted, or was not in the file that its card was imported from."));
        return new Content(1, AttachmentView.of(attachment), Base64.getEncoder().encodeToString(content));
    }
}
