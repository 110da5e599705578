package dev.workboard.command.card;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Attachment;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.RecordEvent.AttachmentAdded;
import org.jspecify.annotations.Nullable;

/** Stores a small file and lists it on the card. */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record AddAttachment(
        Target target,
        String fileName,
        byte[] content,
        @Nullable String mimeType,
        @Nullable String note) implements Command<Card> {
    @Override
    public Card run(Call call) {
        if (content.length == 0 || content.length > Attachment.MAX_BYTES) {
            throw new Refusal(
                    Refusal.Reason.ATTACHMENT_SIZE,
                    "An attachment holds 1 to " + Attachment.MAX_BYTES + " bytes, and this one has " + content.length
                            + ". Add a larger file as an artifact, by url or path.");
        }
        CardWrite write = target.open(call);
        Attachment attachment = new Attachment(
                call.newId(), target.id(), call.now(), fileName, content.length, call.putBlob(content), mimeType, note);
        return write.add(new AttachmentAdded(attachment)).commit();
    }
}
