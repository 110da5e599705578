package dev.workboard.query.card;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.workboard.domain.card.Artifact;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Claim;
import dev.workboard.domain.card.Comment;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Link;
import dev.workboard.domain.card.Notification;
import dev.workboard.domain.card.Proof;
import dev.workboard.domain.card.Records;
import dev.workboard.domain.card.Stale;
import dev.workboard.domain.card.Template;
import dev.workboard.domain.card.WorkerLog;
import dev.workboard.domain.card.WorkerProtocol;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A card's {@code metadata}. Empty lists are left out. */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record MetadataView(
        List<AttemptView> attempts,
        List<Comment> comments,
        List<Link> links,
        List<Proof> proof,
        List<Artifact> artifacts,
        List<AttachmentView> attachments,
        List<WorkerLog> workerLogs,
        List<FindingView> diagnostics,
        List<Notification> notifications,
        @Nullable Map<String, Object> automation,
        @Nullable ClaimView claim,
        @Nullable WorkerProtocol workerProtocol,
        @Nullable Stale stale,
        @Nullable Template templateId,
        @Nullable Long archivedAt,
        @Nullable Long failureCount,
        @Nullable Long lifecycleStatusSourceUpdatedAt) {

    private static final List<Field<?>> AUTOMATION = List.of(
            Field.TENANT,
            Field.BOARD_ID,
            Field.CREATED_BY,
            Field.IDEMPOTENCY_KEY,
            Field.SKILLS,
            Field.WORKSPACE,
            Field.WORKSPACE_ACCESS,
            Field.MAX_RUNTIME_SECONDS,
            Field.MAX_RETRIES,
            Field.SCHEDULED_AT,
            Field.SUMMARY,
            Field.CREATED_CARD_IDS,
            Field.DISPATCH_COUNT,
            Field.LAST_DISPATCH_AT);

    static MetadataView of(Card card) {
        Records shown = card.records().shown();
        Map<String, Object> automation = new LinkedHashMap<>();
        AUTOMATION.forEach(field -> automation.compute(field.name(), (name, absent) -> card.get(field)));
        automation.compute("launch", (name, absent) -> card.launch());
        return new MetadataView(
                AttemptView.of(card, shown.attempts()),
                shown.comments(),
                shown.links(),
                shown.proof(),
                shown.artifacts(),
                shown.attachments().stream().map(AttachmentView::of).toList(),
                shown.workerLogs(),
                FindingView.of(shown.diagnostics()),
                shown.notifications(),
                automation,
                ClaimView.of(card.claim(), Claim.PLACEHOLDER),
                card.workerProtocol(),
                card.stale(),
                card.get(Field.TEMPLATE_ID),
                card.get(Field.ARCHIVED_AT),
                card.get(Field.FAILURE_COUNT),
                card.get(Field.LIFECYCLE_SOURCE_AT));
    }
}
