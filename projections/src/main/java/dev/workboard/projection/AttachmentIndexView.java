package dev.workboard.projection;

import dev.workboard.domain.card.Attachment;
import dev.workboard.domain.card.Card;
import dev.workboard.sql.Sql;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which card each attachment is on. */
final class AttachmentIndexView implements View<Card> {
    private final Sql sql;

    AttachmentIndexView(Sql sql) {
        this.sql = sql;
    }

    @Override
    public void flush(String id, @Nullable Card stored, @Nullable Card latest, long position) {
        if (!on(stored).equals(on(latest))) {
            on(stored)
                    .forEach(attachment ->
                            sql.update("DELETE FROM attachments WHERE id = ? AND card = ?", attachment.id(), id));
            on(latest)
                    .forEach(attachment ->
                            sql.update("INSERT OR REPLACE INTO attachments VALUES (?, ?)", attachment.id(), id));
        }
    }

    private static List<Attachment> on(@Nullable Card card) {
        return card == null ? List.of() : card.records().attachments();
    }
}
