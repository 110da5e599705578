package dev.workboard.query.card;

import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Attachment;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.Base64;

/** An attachment with its bytes. */
public record ReadAttachment(String id) implements Query<ReadAttachment.Content> {
    public record Content(int version, Attachment attachment, String contentBase64) {}

    @Override
    public Content run(Lookup views) {
        Attachment attachment = views.cards("SELECT card FROM attachments WHERE id = ?", id).stream()
                .flatMap(card -> card.records().attachments().stream())
                .filter(candidate -> candidate.id().equals(id))
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("attachment", id));
        byte[] content = views.log()
                .read(log -> log.blob(attachment.sha256()))
                .orElseThrow(() -> new Refusal(
                        Refusal.Reason.NOT_FOUND, "The content of the attachment " + id + " is not stored here."));
        return new Content(1, attachment, Base64.getEncoder().encodeToString(content));
    }
}
