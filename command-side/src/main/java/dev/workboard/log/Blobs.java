package dev.workboard.log;

import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.card.Attachment;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.card.PlanEvent;
import dev.workboard.domain.card.RecordEvent;
import dev.workboard.domain.dashboard.DashboardEvent;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Knows which events refer to blobs: the bytes of attachments and widgets, which are stored under their SHA-256. */
public final class Blobs {
    private Blobs() {}

    /** The SHA-256 of each blob that the event refers to. */
    public static List<String> of(DomainEvent event) {
        if (event instanceof DashboardEvent.WidgetPut put) {
            return Stream.ofNullable(put.widget().content().sha256()).toList();
        }
        if (event instanceof GateEvent.ChangeCommitted committed) {
            return Stream.ofNullable(committed.bundle()).toList();
        }
        List<Attachment> attachments = event instanceof RecordEvent.AttachmentAdded added
                ? List.of(added.attachment())
                : event instanceof PlanEvent.CardImported imported
                        ? imported.records().attachments()
                        : List.of();
        return attachments.stream()
                .map(Attachment::sha256)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }
}
