package dev.workboard.query.card;

import dev.workboard.domain.card.CardId;
import dev.workboard.query.Lookup;
import dev.workboard.query.PreparedJson;
import dev.workboard.query.Query;
import dev.workboard.query.Where;
import java.util.ArrayList;
import java.util.List;

/** All cards, and the records of all their attachments. */
public record ExportCards() implements Query<PreparedJson> {
    @Override
    public PreparedJson run(Lookup views) {
        return PreparedJson.object(json -> {
            List<CardId> withAttachments = new ArrayList<>();
            json.writeArrayPropertyStart("cards");
            views.eachCard(new Where(), card -> {
                json.writePOJO(CardView.of(card));
                if (!card.records().attachments().isEmpty()) {
                    withAttachments.add(card.id());
                }
            });
            json.writeEndArray();
            json.writeArrayPropertyStart("attachments");
            withAttachments.forEach(id -> views.card(id)
                    .records()
                    .attachments()
                    .forEach(attachment -> json.writePOJO(AttachmentView.of(attachment))));
            json.writeEndArray();
            json.writeNumberProperty("exportedAt", views.now());
        });
    }
}
