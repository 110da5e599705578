package dev.workboard.log;

import static java.util.Objects.requireNonNull;

import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.access.FormerRunnerAgents;
import dev.workboard.domain.access.KeyEvent;
import dev.workboard.domain.agent.AgentEvent;
import dev.workboard.domain.board.BoardEvent;
import dev.workboard.domain.card.AcceptanceEvent;
import dev.workboard.domain.card.ForgeEvent;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.card.GuidanceEvent;
import dev.workboard.domain.card.LineageEvent;
import dev.workboard.domain.card.PlanEvent;
import dev.workboard.domain.card.RecordEvent;
import dev.workboard.domain.card.RunEvent;
import dev.workboard.domain.card.WorkEvent;
import dev.workboard.domain.card.WorktreeEvent;
import dev.workboard.domain.dashboard.DashboardEvent;
import dev.workboard.domain.notification.SubscriptionEvent;
import dev.workboard.domain.redaction.EventRedacted;
import dev.workboard.domain.repository.BranchFirstSeen;
import dev.workboard.domain.repository.RepositoryEvent;
import dev.workboard.domain.schedule.ScheduleEvent;
import dev.workboard.domain.usage.UsageEvent;
import dev.workboard.domain.usage.UsageRecorded;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;

/** Lists every type of event that the log can hold. A stored name and shape never change: a new shape is a new version. */
public final class EventTypes {
    static final List<EventType> ALL = List.of(
            EventType.of("CardCreated", PlanEvent.CardCreated.class),
            EventType.of("CardEdited", PlanEvent.CardEdited.class),
            EventType.of("CardAssigned", PlanEvent.CardAssigned.class),
            EventType.of("CardScheduled", PlanEvent.CardScheduled.class),
            EventType.of("CardMovedToBoard", PlanEvent.CardMovedToBoard.class),
            EventType.of("CardTouched", PlanEvent.CardTouched.class),
            EventType.of("CardMoved", PlanEvent.CardMoved.class),
            EventType.of("CardShelved", PlanEvent.CardShelved.class),
            EventType.of("ReadinessSuspended", PlanEvent.ReadinessSuspended.class),
            EventType.of("CardSpecified", PlanEvent.CardSpecified.class),
            EventType.of("CardDecomposed", PlanEvent.CardDecomposed.class),
            EventType.of("PartsCounted", PlanEvent.PartsCounted.class),
            EventType.of("PartsFinished", PlanEvent.PartsFinished.class),
            EventType.of("CardPromoted", PlanEvent.CardPromoted.class),
            EventType.of("CardUnblocked", PlanEvent.CardUnblocked.class),
            EventType.of("FailuresReset", PlanEvent.FailuresReset.class),
            EventType.of("CardArchived", PlanEvent.CardArchived.class, FormerVersions.CARD_ARCHIVED_1),
            EventType.of("CardRestored", PlanEvent.CardRestored.class, FormerVersions.CARD_RESTORED_1),
            EventType.of("CardDeleted", PlanEvent.CardDeleted.class),
            EventType.of("CardImported", PlanEvent.CardImported.class),
            EventType.of("CardClaimed", WorkEvent.CardClaimed.class),
            EventType.of("ClaimRenewed", WorkEvent.ClaimRenewed.class),
            EventType.of("ClaimAmended", WorkEvent.ClaimAmended.class),
            EventType.of("ClaimReleased", WorkEvent.ClaimReleased.class),
            EventType.of("ClaimLapsed", WorkEvent.ClaimLapsed.class),
            EventType.of("ExecutionRecorded", WorkEvent.ExecutionRecorded.class),
            EventType.of("ExecutionCleared", WorkEvent.ExecutionCleared.class),
            EventType.of("CardCompleted", WorkEvent.CardCompleted.class),
            EventType.of("WorkFinished", WorkEvent.WorkFinished.class),
            EventType.of("CardFailed", WorkEvent.CardFailed.class, FormerVersions.CARD_FAILED_1),
            EventType.of("ProtocolViolated", WorkEvent.ProtocolViolated.class),
            EventType.of("RetriesExhausted", WorkEvent.RetriesExhausted.class),
            EventType.of("CardReclaimed", WorkEvent.CardReclaimed.class),
            EventType.of("WorkerProtocolSet", WorkEvent.WorkerProtocolSet.class),
            EventType.of("StaleMarked", WorkEvent.StaleMarked.class),
            EventType.of("StaleCleared", WorkEvent.StaleCleared.class),
            EventType.of("LaunchClaimed", RunEvent.LaunchClaimed.class),
            EventType.of("LaunchPrepared", RunEvent.LaunchPrepared.class),
            EventType.of("LaunchAccepted", RunEvent.LaunchAccepted.class),
            EventType.of("LaunchFailed", RunEvent.LaunchFailed.class),
            EventType.of("RunEnded", RunEvent.RunEnded.class),
            EventType.of("RunStopped", RunEvent.RunStopped.class),
            EventType.of("RunInterrupted", RunEvent.RunInterrupted.class),
            EventType.of("RetryScheduled", RunEvent.RetryScheduled.class),
            EventType.of("AgentSessionBegun", RunEvent.AgentSessionBegun.class),
            EventType.of("UsageCounted", RunEvent.UsageCounted.class),
            EventType.of("IsolationChanged", RunEvent.IsolationChanged.class),
            EventType.of("HostsContacted", RunEvent.HostsContacted.class),
            EventType.of("QuestionAsked", WorkEvent.QuestionAsked.class),
            EventType.of("QuestionAnswered", WorkEvent.QuestionAnswered.class),
            EventType.of("AlertRaised", WorkEvent.AlertRaised.class),
            EventType.of("PolicySet", BoardEvent.PolicySet.class, FormerVersions.POLICY_SET_1),
            EventType.of("UsageRecorded", UsageRecorded.class),
            EventType.of("AgentCooledDown", AgentEvent.AgentCooledDown.class),
            EventType.of("AgentPaused", AgentEvent.AgentPaused.class),
            EventType.of("AgentFailedQuickly", AgentEvent.AgentFailedQuickly.class),
            EventType.of("AgentResumed", AgentEvent.AgentResumed.class),
            EventType.of("ChangeSubmitted", GateEvent.ChangeSubmitted.class, FormerVersions.CHANGE_SUBMITTED_1),
            EventType.of("ChangeScreened", GateEvent.ChangeScreened.class),
            EventType.of("ChangeCommitted", GateEvent.ChangeCommitted.class, FormerVersions.CHANGE_COMMITTED_1),
            EventType.of("WithheldFilesAccepted", GateEvent.WithheldFilesAccepted.class),
            EventType.of("CheckRan", GateEvent.CheckRan.class, FormerVersions.CHECK_RAN_1),
            EventType.of("ChecksPassed", GateEvent.ChecksPassed.class),
            EventType.of("ChecksRestarted", GateEvent.ChecksRestarted.class),
            EventType.of("AcceptanceSet", AcceptanceEvent.AcceptanceSet.class),
            EventType.of("AcceptanceTried", AcceptanceEvent.AcceptanceTried.class),
            EventType.of("ReviewAwaited", GateEvent.ReviewAwaited.class),
            EventType.of("ReviewBegun", GateEvent.ReviewBegun.class),
            EventType.of("ChangeApproved", GateEvent.ChangeApproved.class),
            EventType.of("ApprovalWithdrawn", GateEvent.ApprovalWithdrawn.class),
            EventType.of("ChangeQueued", GateEvent.ChangeQueued.class),
            EventType.of("PushPrepared", ForgeEvent.PushPrepared.class),
            EventType.of("PullRequestUpdated", ForgeEvent.PullRequestUpdated.class),
            EventType.of("PullRequestObserved", ForgeEvent.PullRequestObserved.class),
            EventType.of("ReviewsTakenUp", ForgeEvent.ReviewsTakenUp.class),
            EventType.of("CommitsTakenUp", ForgeEvent.CommitsTakenUp.class),
            EventType.of("MergeAbandoned", ForgeEvent.MergeAbandoned.class),
            EventType.of("PullRequestClosed", ForgeEvent.PullRequestClosed.class),
            EventType.of("PullRequestMerged", ForgeEvent.PullRequestMerged.class),
            EventType.of("IssueLinked", ForgeEvent.IssueLinked.class),
            EventType.of("IssueEnded", ForgeEvent.IssueEnded.class),
            EventType.of("LinesCommented", GateEvent.LinesCommented.class),
            EventType.of("ChangeReverted", GateEvent.ChangeReverted.class),
            EventType.of("WorkerSteered", GuidanceEvent.WorkerSteered.class),
            EventType.of("SteeringRead", GuidanceEvent.SteeringRead.class),
            EventType.of("CardEscalated", GuidanceEvent.CardEscalated.class),
            EventType.of("RevertRequested", GuidanceEvent.RevertRequested.class),
            EventType.of("ChangeReturned", GateEvent.ChangeReturned.class, FormerVersions.CHANGE_RETURNED_1),
            EventType.of("ChangeHeld", GateEvent.ChangeHeld.class, FormerVersions.CHANGE_HELD_1),
            EventType.of("LandingPrepared", GateEvent.LandingPrepared.class, FormerVersions.LANDING_PREPARED_1),
            EventType.of("ChangeLanded", GateEvent.ChangeLanded.class),
            EventType.of("GateOverridden", GateEvent.GateOverridden.class),
            EventType.of("WorktreePrepared", WorktreeEvent.WorktreePrepared.class),
            EventType.of("WorktreeLent", WorktreeEvent.WorktreeLent.class),
            EventType.of("WorkReceived", WorktreeEvent.WorkReceived.class),
            EventType.of("WorktreeLost", WorktreeEvent.WorktreeLost.class),
            EventType.of("WorktreeKept", WorktreeEvent.WorktreeKept.class),
            EventType.of("BranchFirstSeen", BranchFirstSeen.class),
            EventType.of("BaselineRecorded", RepositoryEvent.BaselineRecorded.class),
            EventType.of("RepositoryHeld", RepositoryEvent.RepositoryHeld.class),
            EventType.of("BranchReconciled", RepositoryEvent.BranchReconciled.class),
            EventType.of("RunnerAgentsLeft", FormerRunnerAgents.RunnerAgentsLeft.class),
            EventType.of("AgentTakenBack", FormerRunnerAgents.AgentTakenBack.class),
            EventType.of("FollowUpMade", LineageEvent.FollowUpMade.class),
            EventType.of("FollowUpCounted", LineageEvent.FollowUpCounted.class),
            EventType.of("RunCounted", UsageEvent.RunCounted.class),
            EventType.of("CommentAdded", RecordEvent.CommentAdded.class),
            EventType.of("LinkAdded", RecordEvent.LinkAdded.class),
            EventType.of("LinksRemoved", RecordEvent.LinksRemoved.class),
            EventType.of("ProofAdded", RecordEvent.ProofAdded.class),
            EventType.of("ProofSettled", RecordEvent.ProofSettled.class),
            EventType.of("ArtifactAdded", RecordEvent.ArtifactAdded.class),
            EventType.of("AttachmentAdded", RecordEvent.AttachmentAdded.class),
            EventType.of("AttachmentDeleted", RecordEvent.AttachmentDeleted.class),
            EventType.of("WorkerLogged", RecordEvent.WorkerLogged.class),
            EventType.of("DiagnosticsRefreshed", RecordEvent.DiagnosticsRefreshed.class),
            EventType.of("RecordsReplaced", RecordEvent.RecordsReplaced.class),
            EventType.of("BoardCreated", BoardEvent.BoardCreated.class),
            EventType.of("BoardConfigured", BoardEvent.BoardConfigured.class, FormerVersions.BOARD_CONFIGURED_1),
            EventType.of("AutoDispatchAuthorised", BoardEvent.AutoDispatchAuthorised.class),
            EventType.of("BoardArchived", BoardEvent.BoardArchived.class),
            EventType.of("BoardRestored", BoardEvent.BoardRestored.class),
            EventType.of("BoardDeleted", BoardEvent.BoardDeleted.class),
            EventType.of("SessionsSpecSet", BoardEvent.SessionsSpecSet.class),
            EventType.of("SessionPinned", BoardEvent.SessionPinned.class),
            EventType.of("SessionUnpinned", BoardEvent.SessionUnpinned.class),
            EventType.of("BoardImported", BoardEvent.BoardImported.class, FormerVersions.BOARD_IMPORTED_1),
            EventType.of("TabCreated", DashboardEvent.TabCreated.class),
            EventType.of("TabUpdated", DashboardEvent.TabUpdated.class),
            EventType.of("TabDeleted", DashboardEvent.TabDeleted.class),
            EventType.of("TabsReordered", DashboardEvent.TabsReordered.class),
            EventType.of("WidgetPut", DashboardEvent.WidgetPut.class),
            EventType.of("WidgetMoved", DashboardEvent.WidgetMoved.class),
            EventType.of("WidgetResized", DashboardEvent.WidgetResized.class),
            EventType.of("WidgetRemoved", DashboardEvent.WidgetRemoved.class),
            EventType.of("WidgetGranted", DashboardEvent.WidgetGranted.class),
            EventType.of("WidgetRejected", DashboardEvent.WidgetRejected.class),
            EventType.of("WidgetGrantRevoked", DashboardEvent.WidgetGrantRevoked.class),
            EventType.of("WidgetRejectionWithdrawn", DashboardEvent.WidgetRejectionWithdrawn.class),
            EventType.of("PresentationChosen", DashboardEvent.PresentationChosen.class),
            EventType.of("DashboardDeleted", DashboardEvent.DashboardDeleted.class),
            EventType.of("ScheduleSet", ScheduleEvent.ScheduleSet.class),
            EventType.of("ScheduleFired", ScheduleEvent.ScheduleFired.class),
            EventType.of("ScheduleSkipped", ScheduleEvent.ScheduleSkipped.class),
            EventType.of("SchedulePaused", ScheduleEvent.SchedulePaused.class),
            EventType.of("ScheduleDeleted", ScheduleEvent.ScheduleDeleted.class),
            EventType.of("KeyIssued", KeyEvent.KeyIssued.class),
            EventType.of("KeyLimitedToBoards", KeyEvent.KeyLimitedToBoards.class),
            EventType.of("RunnerAdmitted", KeyEvent.RunnerAdmitted.class),
            EventType.of("RunnerAdmittedToChecks", KeyEvent.RunnerAdmittedToChecks.class),
            EventType.of("PersonSignedIn", KeyEvent.PersonSignedIn.class),
            EventType.of("KeyRevoked", KeyEvent.KeyRevoked.class),
            EventType.of("SubscriptionImported", SubscriptionEvent.SubscriptionImported.class),
            EventType.of("Subscribed", SubscriptionEvent.Subscribed.class),
            EventType.of("CursorAdvanced", SubscriptionEvent.CursorAdvanced.class),
            EventType.of("Unsubscribed", SubscriptionEvent.Unsubscribed.class),
            EventType.of("EventRedacted", EventRedacted.class));

    private static final Map<String, EventType> BY_NAME =
            ALL.stream().collect(Collectors.toUnmodifiableMap(EventType::name, type -> type));
    private static final Map<Class<?>, EventType> BY_RECORD =
            ALL.stream().collect(Collectors.toUnmodifiableMap(EventType::record, type -> type));

    private EventTypes() {}

    public static Set<String> names() {
        return BY_NAME.keySet();
    }

    /** The names of the types whose classes pass a test. */
    static List<String> namesOf(Predicate<Class<?>> wanted) {
        return ALL.stream()
                .filter(type -> wanted.test(type.record()))
                .map(EventType::name)
                .toList();
    }

    public static String nameOf(DomainEvent event) {
        return of(event).name();
    }

    static EventType of(DomainEvent event) {
        return requireNonNull(BY_RECORD.get(event.getClass()), () -> event.getClass() + " has no stored name");
    }

    static EventType named(String name) {
        return requireNonNull(BY_NAME.get(name), () -> "unknown event type " + name);
    }

    static boolean knows(String name, int version) {
        EventType type = BY_NAME.get(name);
        return type != null && type.hasVersion(version);
    }

    /** Reads a row's payload, and upcasts it if it is of a former version. */
    public static DomainEvent read(Envelope row, byte[] payload) {
        if (!knows(row.type(), row.version())) {
            throw new UnreadableEvent(
                    row.position(),
                    "this Workboard does not know " + row.type() + " version " + row.version()
                            + ". If a newer one wrote it, upgrade Workboard.",
                    null);
        }
        try {
            return named(row.type()).read(row, payload);
        } catch (JacksonException e) {
            throw new UnreadableEvent(row.position(), "its payload is not a " + row.type() + ".", e);
        }
    }
}
