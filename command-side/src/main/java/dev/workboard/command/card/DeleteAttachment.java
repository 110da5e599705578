package dev.workboard.command.card;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.RecordEvent.AttachmentDeleted;

/** Takes an attachment off its card. Its bytes stay with the history. */
public record DeleteAttachment(Target target, String attachmentId) implements Command<Card> {
    @Override
    public Card run(Call call) {
        CardWrite write = target.open(call);
        if (write.card().records().attachments().stream()
                .noneMatch(attachment -> attachment.id().equals(attachmentId))) {
            throw Refusal.notFound(Refusal.Reason.ATTACHMENT_NOT_FOUND, "attachment on this card", attachmentId);
        }
        return write.add(new AttachmentDeleted(attachmentId)).commit();
    }
}
