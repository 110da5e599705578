package dev.workboard.domain.card;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.domain.card.PlanEvent.CardDecomposed;
import dev.workboard.domain.card.PlanEvent.CardSpecified;
import dev.workboard.domain.card.RecentEvent.Kind;
import dev.workboard.domain.card.RecordEvent.AttachmentAdded;
import dev.workboard.domain.card.WorkEvent.ClaimRenewed;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sums a write up as one {@link RecentEvent}: the most telling thing that changed. */
final class WriteSummary {
    private final Card after;
    private final long at;

    WriteSummary(Card after, long at) {
        this.after = after;
        this.at = at;
    }

    RecentEvent of(@Nullable Card before, List<CardEvent> write) {
        if (before == null) {
            return event(Kind.CREATED, null, after.status(), after.get(Field.SESSION_KEY), after.get(Field.RUN_ID));
        }
        if (has(write, CardSpecified.class)) {
            return event(Kind.SPECIFIED);
        }
        if (has(write, CardDecomposed.class)) {
            return event(Kind.DECOMPOSED);
        }
        if (protocol(after) == WorkerProtocol.State.VIOLATED && changed(before, WriteSummary::protocol)) {
            return event(Kind.PROTOCOL_VIOLATION);
        }
        if (before.status() != after.status() || before.position() != after.position()) {
            return event(Kind.MOVED, before.status(), after.status(), null, null);
        }
        if (changed(before, Card::session)) {
            return event(Kind.LINKED, null, null, after.session(), null);
        }
        if (changed(before, card -> card.claim() == null ? null : card.claim().token())) {
            return event(Kind.CLAIMED);
        }
        if (has(write, ClaimRenewed.class)
                || changed(
                        before,
                        card -> card.claim() == null ? null : card.claim().lastHeartbeatAt())) {
            return event(Kind.HEARTBEAT);
        }
        if (changed(
                        before,
                        card -> card.execution() == null
                                ? null
                                : card.execution().status())
                || changed(
                        before,
                        card -> card.execution() == null
                                ? null
                                : card.execution().engine())
                || changed(before, Card::run)) {
            return ofRun(before.records().attempts(), after.records().attempts());
        }
        if (has(write, RunEvent.UsageCounted.class)
                || has(write, RunEvent.AgentSessionBegun.class)
                || has(write, RunEvent.IsolationChanged.class)
                || has(write, RunEvent.HostsContacted.class)) {
            return event(Kind.EXECUTION_UPDATED, null, null, after.session(), after.run());
        }
        return event(ofLists(before, write));
    }

    private RecentEvent ofRun(List<Attempt> old, List<Attempt> now) {
        if (!now.isEmpty()) {
            Attempt last = now.get(now.size() - 1);
            if (now.size() > old.size()) {
                return event(Kind.ATTEMPT_STARTED, null, null, last.sessionKey(), last.runId());
            }
            if (last.status() != old.get(old.size() - 1).status()) {
                return event(Kind.ATTEMPT_UPDATED, null, null, last.sessionKey(), last.runId());
            }
        }
        return event(Kind.EXECUTION_UPDATED, null, null, after.session(), after.run());
    }

    private Kind ofLists(Card before, List<CardEvent> write) {
        if (changed(before, card -> card.records().comments())) {
            return Kind.COMMENT_ADDED;
        }
        if (changed(before, card -> card.records().links())) {
            return Kind.LINK_ADDED;
        }
        if (changed(before, card -> card.records().proof())) {
            return Kind.PROOF_ADDED;
        }
        if (changed(before, card -> card.records().artifacts())) {
            return Kind.ARTIFACT_ADDED;
        }
        if (changed(before, card -> card.records().attachments())) {
            return has(write, AttachmentAdded.class) ? Kind.ATTACHMENT_ADDED : Kind.EDITED;
        }
        if (changed(before, WriteSummary::protocol)
                || changed(before, card -> card.records().workerLogs())) {
            return Kind.ORCHESTRATION;
        }
        if (changed(before, card -> card.records().diagnostics().size())) {
            return Kind.DIAGNOSTIC;
        }
        return changed(before, card -> card.records().notifications()) ? Kind.NOTIFICATION : ofMarks(before);
    }

    private Kind ofMarks(Card before) {
        if (changed(before, card -> card.get(Field.DISPATCH_COUNT))
                || changed(before, card -> card.get(Field.LAST_DISPATCH_AT))) {
            return Kind.DISPATCH;
        }
        if (before.archived() != after.archived()) {
            return after.archived() ? Kind.ARCHIVED : Kind.UNARCHIVED;
        }
        return before.stale() == null && after.stale() != null ? Kind.STALE : Kind.EDITED;
    }

    private boolean changed(Card before, Function<Card, @Nullable Object> part) {
        return !Objects.equals(part.apply(before), part.apply(after));
    }

    private static boolean has(List<CardEvent> write, Class<? extends CardEvent> type) {
        return write.stream().anyMatch(type::isInstance);
    }

    private static WorkerProtocol.@Nullable State protocol(Card card) {
        return card.workerProtocol() == null ? null : card.workerProtocol().state();
    }

    private RecentEvent event(Kind kind) {
        return event(kind, null, null, null, null);
    }

    /** The id is derived from the card and the write's number, so that it costs nothing in the log. */
    private RecentEvent event(
            Kind kind,
            @Nullable Status from,
            @Nullable Status to,
            @Nullable String sessionKey,
            @Nullable String runId) {
        UUID id = UUID.nameUUIDFromBytes((after.id() + "/" + after.writes()).getBytes(UTF_8));
        return new RecentEvent(id.toString(), kind, at, from, to, sessionKey, runId);
    }
}
