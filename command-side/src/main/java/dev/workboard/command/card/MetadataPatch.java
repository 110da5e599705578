package dev.workboard.command.card;

import dev.workboard.command.Call;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Values;
import dev.workboard.domain.card.Attachment;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Claim;
import dev.workboard.domain.card.Link;
import dev.workboard.domain.card.RecordEvent.AttachmentDeleted;
import dev.workboard.domain.card.RecordEvent.RecordsReplaced;
import dev.workboard.domain.card.Records;
import dev.workboard.domain.card.Stale;
import dev.workboard.domain.card.WorkEvent.ClaimAmended;
import dev.workboard.domain.card.WorkEvent.ClaimReleased;
import dev.workboard.domain.card.WorkEvent.StaleCleared;
import dev.workboard.domain.card.WorkEvent.StaleMarked;
import dev.workboard.domain.card.WorkEvent.WorkerProtocolSet;
import dev.workboard.domain.card.WorkerProtocol;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a card's {@code metadata} that are not plain fields. Writing back what a card shows changes nothing.
 *
 * @param attachmentIds if given, the shown attachments to keep
 */
public record MetadataPatch(
        @Nullable ValuePatch<ClaimPatch> claim,
        @Nullable ValuePatch<Stale> stale,
        @Nullable ValuePatch<WorkerProtocol> workerProtocol,
        RecordsReplaced lists,
        @Nullable List<String> attachmentIds) {
    public static final MetadataPatch NONE = new MetadataPatch(null, null, null, RecordsReplaced.NOTHING, null);

    void applyTo(CardWrite write, Call call) {
        if (equals(NONE)) {
            return;
        }
        Card card = write.card();
        if (claim != null) {
            Claim wanted = claim.value() == null ? null : claim.value().applyTo(card.claim(), call);
            if (!Objects.equals(wanted, card.claim())) {
                write.add(wanted == null ? new ClaimReleased() : new ClaimAmended(wanted));
            }
        }
        if (stale != null && !Objects.equals(stale.value(), card.stale())) {
            Stale mark = stale.value();
            write.add(
                    mark == null
                            ? new StaleCleared()
                            : new StaleMarked(new Stale(
                                    Math.min(mark.detectedAt(), call.now()),
                                    mark.reason(),
                                    mark.lastSessionUpdatedAt())));
        }
        if (workerProtocol != null && !Objects.equals(workerProtocol.value(), card.workerProtocol())) {
            write.add(new WorkerProtocolSet(workerProtocol.value()));
        }
        refuseFutureNotifications(card, call.now());
        replaceLists(write, card.records().shown());
        if (attachmentIds != null) {
            keepAttachments(write, card, attachmentIds);
        }
    }

    /**
     * Refuses a notification from the future, as a subscriber whose cursor passed it would miss all real ones until
     * that time.
     */
    private void refuseFutureNotifications(Card card, long now) {
        if (lists.notifications() != null
                && lists.notifications().stream()
                        .anyMatch(notification -> notification.createdAt() > now
                                && !card.records().notifications().contains(notification))) {
            throw new Refusal(
                    Refusal.Reason.FUTURE_NOTIFICATION, "A notification's createdAt cannot lie in the future.");
        }
    }

    private void replaceLists(CardWrite write, Records shown) {
        List<Link> links = lists.links() == null ? null : Values.without(lists.links(), Link::dependency);
        RecordsReplaced changed = new RecordsReplaced(
                ifDifferent(lists.attempts(), shown.attempts()),
                ifDifferent(lists.comments(), shown.comments()),
                ifDifferent(links, Values.without(shown.links(), Link::dependency)),
                ifDifferent(lists.proof(), shown.proof()),
                ifDifferent(lists.artifacts(), shown.artifacts()),
                ifDifferent(lists.workerLogs(), shown.workerLogs()),
                ifDifferent(lists.diagnostics(), shown.diagnostics()),
                ifDifferent(lists.notifications(), shown.notifications()));
        if (changed.links() != null) {
            refuseDependencyIds(changed.links(), shown.links());
        }
        if (!changed.equals(RecordsReplaced.NOTHING)) {
            write.add(changed);
        }
    }

    private static void refuseDependencyIds(List<Link> wanted, List<Link> present) {
        for (Link link : present) {
            if (link.dependency()
                    && wanted.stream().anyMatch(other -> other.id().equals(link.id()))) {
                throw new Refusal(
                        Refusal.Reason.DEPENDENCY_LINK,
                        "The link " + link.id() + " is a dependency, which metadata cannot change.");
            }
        }
    }

    private static <T> @Nullable List<T> ifDifferent(@Nullable List<T> wanted, List<T> shown) {
        return shown.equals(wanted) ? null : wanted;
    }

    private static void keepAttachments(CardWrite write, Card card, List<String> kept) {
        List<String> present =
                card.records().attachments().stream().map(Attachment::id).toList();
        if (!present.containsAll(kept)) {
            throw new Refusal(
                    Refusal.Reason.ATTACHMENT_NOT_FOUND,
                    "metadata.attachments can only list attachments that the card has. Add one with its content instead.");
        }
        card.records().shown().attachments().stream()
                .filter(attachment -> !kept.contains(attachment.id()))
                .forEach(attachment -> write.add(new AttachmentDeleted(attachment.id())));
    }
}
