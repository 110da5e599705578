package dev.workboard.log;

import static java.util.Map.entry;
import static java.util.Objects.requireNonNull;

import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.Json;
import dev.workboard.domain.access.KeyEvent.KeyIssued;
import dev.workboard.domain.access.KeyEvent.KeyRevoked;
import dev.workboard.domain.board.BoardEvent.AutoDispatchAuthorised;
import dev.workboard.domain.board.BoardEvent.BoardArchived;
import dev.workboard.domain.board.BoardEvent.BoardConfigured;
import dev.workboard.domain.board.BoardEvent.BoardCreated;
import dev.workboard.domain.board.BoardEvent.BoardDeleted;
import dev.workboard.domain.board.BoardEvent.BoardImported;
import dev.workboard.domain.board.BoardEvent.BoardRestored;
import dev.workboard.domain.board.BoardEvent.SessionPinned;
import dev.workboard.domain.board.BoardEvent.SessionUnpinned;
import dev.workboard.domain.board.BoardEvent.SessionsSpecSet;
import dev.workboard.domain.card.PlanEvent.CardArchived;
import dev.workboard.domain.card.PlanEvent.CardCreated;
import dev.workboard.domain.card.PlanEvent.CardDecomposed;
import dev.workboard.domain.card.PlanEvent.CardDeleted;
import dev.workboard.domain.card.PlanEvent.CardEdited;
import dev.workboard.domain.card.PlanEvent.CardImported;
import dev.workboard.domain.card.PlanEvent.CardMoved;
import dev.workboard.domain.card.PlanEvent.CardPromoted;
import dev.workboard.domain.card.PlanEvent.CardRestored;
import dev.workboard.domain.card.PlanEvent.CardSpecified;
import dev.workboard.domain.card.PlanEvent.CardTouched;
import dev.workboard.domain.card.PlanEvent.CardUnblocked;
import dev.workboard.domain.card.PlanEvent.FailuresReset;
import dev.workboard.domain.card.RecordEvent.ArtifactAdded;
import dev.workboard.domain.card.RecordEvent.AttachmentAdded;
import dev.workboard.domain.card.RecordEvent.AttachmentDeleted;
import dev.workboard.domain.card.RecordEvent.CommentAdded;
import dev.workboard.domain.card.RecordEvent.DiagnosticsRefreshed;
import dev.workboard.domain.card.RecordEvent.LinkAdded;
import dev.workboard.domain.card.RecordEvent.LinksRemoved;
import dev.workboard.domain.card.RecordEvent.ProofAdded;
import dev.workboard.domain.card.RecordEvent.ProofSettled;
import dev.workboard.domain.card.RecordEvent.RecordsReplaced;
import dev.workboard.domain.card.RecordEvent.WorkerLogged;
import dev.workboard.domain.card.RunEvent.LaunchAccepted;
import dev.workboard.domain.card.RunEvent.LaunchClaimed;
import dev.workboard.domain.card.RunEvent.LaunchFailed;
import dev.workboard.domain.card.RunEvent.LaunchPrepared;
import dev.workboard.domain.card.RunEvent.RunEnded;
import dev.workboard.domain.card.RunEvent.RunStopped;
import dev.workboard.domain.card.WorkEvent.CardClaimed;
import dev.workboard.domain.card.WorkEvent.CardCompleted;
import dev.workboard.domain.card.WorkEvent.CardFailed;
import dev.workboard.domain.card.WorkEvent.CardReclaimed;
import dev.workboard.domain.card.WorkEvent.ClaimAmended;
import dev.workboard.domain.card.WorkEvent.ClaimLapsed;
import dev.workboard.domain.card.WorkEvent.ClaimReleased;
import dev.workboard.domain.card.WorkEvent.ClaimRenewed;
import dev.workboard.domain.card.WorkEvent.ExecutionCleared;
import dev.workboard.domain.card.WorkEvent.ExecutionRecorded;
import dev.workboard.domain.card.WorkEvent.ProtocolViolated;
import dev.workboard.domain.card.WorkEvent.RetriesExhausted;
import dev.workboard.domain.card.WorkEvent.StaleCleared;
import dev.workboard.domain.card.WorkEvent.StaleMarked;
import dev.workboard.domain.card.WorkEvent.WorkFinished;
import dev.workboard.domain.card.WorkEvent.WorkerProtocolSet;
import dev.workboard.domain.dashboard.DashboardEvent;
import dev.workboard.domain.notification.SubscriptionEvent.CursorAdvanced;
import dev.workboard.domain.notification.SubscriptionEvent.Subscribed;
import dev.workboard.domain.notification.SubscriptionEvent.SubscriptionImported;
import dev.workboard.domain.notification.SubscriptionEvent.Unsubscribed;
import dev.workboard.domain.redaction.EventRedacted;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;

/** The names under which events are stored. A name and its payload's shape are for ever: a new shape is a new version. */
public final class EventTypes {
    static final int VERSION = 1;

    private static final Map<String, Class<? extends DomainEvent>> BY_NAME = Map.ofEntries(
            entry("CardCreated", CardCreated.class),
            entry("CardEdited", CardEdited.class),
            entry("CardTouched", CardTouched.class),
            entry("CardMoved", CardMoved.class),
            entry("CardSpecified", CardSpecified.class),
            entry("CardDecomposed", CardDecomposed.class),
            entry("CardPromoted", CardPromoted.class),
            entry("CardUnblocked", CardUnblocked.class),
            entry("FailuresReset", FailuresReset.class),
            entry("CardArchived", CardArchived.class),
            entry("CardRestored", CardRestored.class),
            entry("CardDeleted", CardDeleted.class),
            entry("CardClaimed", CardClaimed.class),
            entry("ClaimRenewed", ClaimRenewed.class),
            entry("ClaimAmended", ClaimAmended.class),
            entry("ClaimReleased", ClaimReleased.class),
            entry("ClaimLapsed", ClaimLapsed.class),
            entry("ExecutionRecorded", ExecutionRecorded.class),
            entry("ExecutionCleared", ExecutionCleared.class),
            entry("CardCompleted", CardCompleted.class),
            entry("WorkFinished", WorkFinished.class),
            entry("CardFailed", CardFailed.class),
            entry("ProtocolViolated", ProtocolViolated.class),
            entry("RetriesExhausted", RetriesExhausted.class),
            entry("CardReclaimed", CardReclaimed.class),
            entry("WorkerProtocolSet", WorkerProtocolSet.class),
            entry("StaleMarked", StaleMarked.class),
            entry("StaleCleared", StaleCleared.class),
            entry("LaunchClaimed", LaunchClaimed.class),
            entry("LaunchPrepared", LaunchPrepared.class),
            entry("LaunchAccepted", LaunchAccepted.class),
            entry("LaunchFailed", LaunchFailed.class),
            entry("RunEnded", RunEnded.class),
            entry("RunStopped", RunStopped.class),
            entry("CommentAdded", CommentAdded.class),
            entry("LinkAdded", LinkAdded.class),
            entry("LinksRemoved", LinksRemoved.class),
            entry("ProofAdded", ProofAdded.class),
            entry("ProofSettled", ProofSettled.class),
            entry("ArtifactAdded", ArtifactAdded.class),
            entry("AttachmentAdded", AttachmentAdded.class),
            entry("AttachmentDeleted", AttachmentDeleted.class),
            entry("WorkerLogged", WorkerLogged.class),
            entry("DiagnosticsRefreshed", DiagnosticsRefreshed.class),
            entry("RecordsReplaced", RecordsReplaced.class),
            entry("BoardCreated", BoardCreated.class),
            entry("BoardConfigured", BoardConfigured.class),
            entry("AutoDispatchAuthorised", AutoDispatchAuthorised.class),
            entry("BoardArchived", BoardArchived.class),
            entry("BoardRestored", BoardRestored.class),
            entry("BoardDeleted", BoardDeleted.class),
            entry("SessionsSpecSet", SessionsSpecSet.class),
            entry("SessionPinned", SessionPinned.class),
            entry("SessionUnpinned", SessionUnpinned.class),
            entry("CardImported", CardImported.class),
            entry("BoardImported", BoardImported.class),
            entry("SubscriptionImported", SubscriptionImported.class),
            entry("TabCreated", DashboardEvent.TabCreated.class),
            entry("TabUpdated", DashboardEvent.TabUpdated.class),
            entry("TabDeleted", DashboardEvent.TabDeleted.class),
            entry("TabsReordered", DashboardEvent.TabsReordered.class),
            entry("WidgetPut", DashboardEvent.WidgetPut.class),
            entry("WidgetMoved", DashboardEvent.WidgetMoved.class),
            entry("WidgetResized", DashboardEvent.WidgetResized.class),
            entry("WidgetRemoved", DashboardEvent.WidgetRemoved.class),
            entry("WidgetGranted", DashboardEvent.WidgetGranted.class),
            entry("WidgetRejected", DashboardEvent.WidgetRejected.class),
            entry("PresentationChosen", DashboardEvent.PresentationChosen.class),
            entry("DashboardDeleted", DashboardEvent.DashboardDeleted.class),
            entry("EventRedacted", EventRedacted.class),
            entry("KeyIssued", KeyIssued.class),
            entry("KeyRevoked", KeyRevoked.class),
            entry("Subscribed", Subscribed.class),
            entry("CursorAdvanced", CursorAdvanced.class),
            entry("Unsubscribed", Unsubscribed.class));

    private static final Map<Class<?>, String> NAMES =
            BY_NAME.entrySet().stream().collect(Collectors.toMap(Map.Entry::getValue, Map.Entry::getKey));

    private EventTypes() {}

    public static Set<String> names() {
        return BY_NAME.keySet();
    }

    public static String nameOf(DomainEvent event) {
        return requireNonNull(NAMES.get(event.getClass()), () -> event.getClass() + " has no stored name");
    }

    public static DomainEvent read(long position, String name, int version, byte[] payload) {
        Class<? extends DomainEvent> type = BY_NAME.get(name);
        if (type == null || version != VERSION) {
            throw new UnreadableEvent(
                    position, "this Workboard does not know " + name + " version " + version + ".", null);
        }
        try {
            return Json.MAPPER.readValue(payload, type);
        } catch (JacksonException e) {
            throw new UnreadableEvent(position, "its payload is not a " + name + ".", e);
        }
    }
}
