package dev.workboard.query.card;

import dev.workboard.domain.Json;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.query.Lookup;
import dev.workboard.query.PreparedJson;
import dev.workboard.query.Query;
import java.util.ArrayList;
import java.util.List;

/** All cards, and the records of all their attachments. */
public record ExportCards() implements Query<PreparedJson> {
    private record Rest(List<AttachmentView> attachments, long exportedAt) {}

    @Override
    public PreparedJson run(Lookup views) {
        List<AttachmentView> attachments = new ArrayList<>();
        return PreparedJson.listing(
                "cards",
                views.sql()
                        .list(
                                "SELECT id FROM cards ORDER BY status, position, number",
                                row -> new CardId(row.getString(1))),
                id -> {
                    Card card = views.card(id);
                    card.records().attachments().forEach(attachment -> attachments.add(AttachmentView.of(attachment)));
                    return Json.MAPPER.writeValueAsBytes(CardView.of(card));
                },
                () -> new Rest(attachments, views.now()));
    }
}
