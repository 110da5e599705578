package dev.workboard.log;

import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.card.Acceptance;
import dev.workboard.domain.card.AcceptanceEvent;
import dev.workboard.domain.card.Attachment;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.card.PlanEvent;
import dev.workboard.domain.card.RecordEvent;
import dev.workboard.domain.dashboard.DashboardEvent;
import dev.workboard.domain.repository.RepositoryEvent;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Knows which events refer to blobs: the bytes of attachments, widgets, changes and tests, which are stored under their SHA-256. */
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
        if (event instanceof RepositoryEvent.BaselineRecorded baseline) {
            return Stream.ofNullable(baseline.tests()).toList();
        }
        if (event instanceof AcceptanceEvent.AcceptanceSet set) {
            return set.acceptance().files().stream()
                    .map(Acceptance.File::blob)
                    .filter(Objects::nonNull)
                    .distinct()
                    .toList();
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
