package dev.workboard.client;

import static dev.workboard.client.Rpc.listing;
import static dev.workboard.client.Rpc.with;

import dev.workboard.command.card.SendHeartbeat;
import dev.workboard.command.dispatch.ListSkipped;
import dev.workboard.delivery.change.Takeover;
import dev.workboard.delivery.git.Diff;
import dev.workboard.delivery.receipt.Receipts;
import dev.workboard.domain.access.AccessKey;
import dev.workboard.forge.Forges;
import dev.workboard.openclaw.LinkStatus;
import dev.workboard.protocol.dispatch.DispatchOperations;
import dev.workboard.protocol.fleet.FleetOperations;
import dev.workboard.protocol.gate.BaselineOperations;
import dev.workboard.protocol.gate.TakeoverOperations;
import dev.workboard.protocol.history.RedactionOperations;
import dev.workboard.protocol.key.KeyOperations;
import dev.workboard.protocol.repository.RepositoryOperations;
import dev.workboard.protocol.status.StatusOperations;
import dev.workboard.protocol.webhook.WebhookOperations;
import dev.workboard.query.board.BoardSummary;
import dev.workboard.query.board.BoardView;
import dev.workboard.query.board.ReadStats;
import dev.workboard.query.card.CardView;
import dev.workboard.query.card.ReadPlan;
import dev.workboard.query.history.CardHistory;
import dev.workboard.query.history.ReadEvents;
import dev.workboard.query.history.WidgetSource;
import dev.workboard.query.inbox.ListRestingAgents;
import dev.workboard.query.inbox.ReadInbox;
import dev.workboard.query.schedule.ListSchedules;
import dev.workboard.query.schedule.ScheduleView;
import dev.workboard.query.usage.ReadScorecard;
import dev.workboard.query.usage.ReadUsage;
import dev.workboard.workers.dispatch.DispatchPass;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The methods that the commands call, each with the type of its answer. */
public final class Rpcs {
    public static final Rpc<CardView> CARD = with("workboard.cards.get", "card", CardView.class);
    public static final Rpc<CardView> RESOLVE = with("workboard.cards.resolve", "card", CardView.class);
    public static final Rpc<String> RESOLVE_ID = with("workboard.cards.resolveId", "id", String.class);
    public static final Rpc<List<CardView>> WHOLE_CARDS = listing("workboard.cards.list", "cards", CardView.class);
    public static final Rpc<List<CardSummary>> CARDS = listing("workboard.cards.list", "cards", CardSummary.class);
    public static final Rpc<ReadStats.Stats> STATS = Rpc.of("workboard.cards.stats", ReadStats.Stats.class);

    public static final Rpc<CardSummary> CREATE = writing("cards.create");
    public static final Rpc<CardSummary> UPDATE = writing("cards.update");
    public static final Rpc<CardSummary> MOVE = writing("cards.move");
    public static final Rpc<CardSummary> REASSIGN = writing("cards.reassign");
    public static final Rpc<CardSummary> PROMOTE = writing("cards.promote");
    public static final Rpc<CardSummary> ARCHIVE = writing("cards.archive");
    public static final Rpc<CardSummary> COMMENT = writing("cards.comment");
    public static final Rpc<CardSummary> LINK_DEPENDENCY = writing("cards.linkDependency");
    public static final Rpc<CardSummary> UNLINK_DEPENDENCY = writing("cards.unlinkDependency");

    public static final Rpc<ClaimAnswer> CLAIM_NEXT = Rpc.of("workboard.cards.claimNext", ClaimAnswer.class);
    public static final Rpc<HeartbeatAnswer> HEARTBEAT = Rpc.of("workboard.cards.heartbeat", HeartbeatAnswer.class);
    public static final Rpc<CardSummary> COMPLETE = writing("cards.complete");
    public static final Rpc<CardSummary> BLOCK = writing("cards.block");
    public static final Rpc<CardSummary> UNBLOCK = writing("cards.unblock");
    public static final Rpc<CardSummary> RELEASE = writing("cards.release");
    public static final Rpc<CardSummary> ANSWER = writing("cards.answer");

    public static final Rpc<DispatchAnswer> DISPATCH = Rpc.of("workboard.cards.dispatch", DispatchAnswer.class);
    public static final Rpc<DispatchAnswer> DISPATCH_WITH_OPTIONS =
            Rpc.of("workboard.cards.dispatchWithOptions", DispatchAnswer.class);
    public static final Rpc<CardSummary> START = writing("cards.start");
    public static final Rpc<CardSummary> STOP = writing("cards.stop");
    public static final Rpc<DispatchOperations.Explanation> EXPLAIN =
            Rpc.of("workboard.cards.explain", DispatchOperations.Explanation.class);
    public static final Rpc<List<DispatchOperations.RunLog>> LOGS =
            listing("workboard.cards.logs", "runs", DispatchOperations.RunLog.class);

    public static final Rpc<ReadPlan.PlanView> PLAN = Rpc.of("workboard.plans.get", ReadPlan.PlanView.class);
    public static final Rpc<CardSummary> APPROVE_PLAN = writing("plans.approve");
    public static final Rpc<CardSummary> REVISE_PLAN = writing("plans.revise");
    public static final Rpc<CardSummary> REJECT_PLAN = writing("plans.reject");

    public static final Rpc<Diff> DIFF = Rpc.of("workboard.cards.diff", Diff.class);
    public static final Rpc<CardSummary> APPROVE = writing("cards.approve");
    public static final Rpc<CardSummary> REQUEST_CHANGES = writing("cards.requestChanges");
    public static final Rpc<CardSummary> STEER = writing("cards.steer");
    public static final Rpc<Takeover.Work> CHECKOUT = Rpc.of("workboard.cards.checkout", Takeover.Work.class);
    public static final Rpc<TakeoverOperations.MergeBase> MERGE_BASE =
            Rpc.of("workboard.cards.mergeBase", TakeoverOperations.MergeBase.class);
    public static final Rpc<CardSummary> SUBMIT = writing("cards.submit");
    public static final Rpc<CardSummary> REVERT = writing("cards.revert");
    public static final Rpc<ReadScorecard.Scorecard> SCORECARD =
            Rpc.of("workboard.scorecard.read", ReadScorecard.Scorecard.class);
    public static final Rpc<CardSummary> RECHECK = writing("cards.recheck");
    public static final Rpc<CardSummary> OVERRIDE = writing("cards.override");
    public static final Rpc<JsonNode> RECEIPT = with("workboard.receipts.get", "receipt", JsonNode.class);
    public static final Rpc<String> PUBLIC_KEY = with("workboard.receipts.publicKey", "publicKey", String.class);
    public static final Rpc<Forges.Standing> FORGE = Rpc.of("workboard.repositories.forge", Forges.Standing.class);
    public static final Rpc<Receipts.Audit> AUDIT = Rpc.of("workboard.repositories.audit", Receipts.Audit.class);
    public static final Rpc<BaselineOperations.BaselineProgress> BASELINE =
            Rpc.of("workboard.repositories.baseline", BaselineOperations.BaselineProgress.class);
    public static final Rpc<List<RepositoryOperations.RepositoryView>> REPOSITORIES =
            listing("workboard.repositories.list", "repositories", RepositoryOperations.RepositoryView.class);

    public static final Rpc<List<BoardSummary>> BOARDS = listing("workboard.boards.list", "boards", BoardSummary.class);
    public static final Rpc<BoardView> UPSERT_BOARD = with("workboard.boards.upsert", "board", BoardView.class);
    public static final Rpc<ListSchedules.Page> SCHEDULES =
            Rpc.of("workboard.schedules.list", ListSchedules.Page.class);
    public static final Rpc<ScheduleView> UPSERT_SCHEDULE =
            with("workboard.schedules.upsert", "schedule", ScheduleView.class);
    public static final Rpc<ScheduleView> UPDATE_SCHEDULE =
            with("workboard.schedules.update", "schedule", ScheduleView.class);
    public static final Rpc<Integer> DRAIN = with("workboard.runners.drain", "drained", Integer.class);
    public static final Rpc<Boolean> DELETE_SCHEDULE = with("workboard.schedules.delete", "deleted", Boolean.class);

    public static final Rpc<List<FleetOperations.AgentView>> AGENTS =
            listing("workboard.agents.list", "agents", FleetOperations.AgentView.class);
    public static final Rpc<List<ListRestingAgents.Resting>> RESTING_AGENTS =
            listing("workboard.agents.resting", "agents", ListRestingAgents.Resting.class);
    public static final Rpc<Boolean> RESUME = with("workboard.agents.resume", "resumed", Boolean.class);
    public static final Rpc<ReadInbox.Inbox> INBOX = Rpc.of("workboard.inbox.read", ReadInbox.Inbox.class);
    public static final Rpc<ReadUsage.Report> USAGE = Rpc.of("workboard.usage.read", ReadUsage.Report.class);

    public static final Rpc<ReadEvents.Page> EVENTS = Rpc.of("workboard.events.read", ReadEvents.Page.class);
    public static final Rpc<CardHistory.Page> CARD_HISTORY = Rpc.of("workboard.cards.history", CardHistory.Page.class);
    public static final Rpc<CardHistory.Page> DASHBOARD_HISTORY = Rpc.of("board.history", CardHistory.Page.class);
    public static final Rpc<WidgetSource.Source> WIDGET_SOURCE =
            Rpc.of("board.widget.source", WidgetSource.Source.class);
    public static final Rpc<RedactionOperations.Redacted> REDACT =
            Rpc.of("workboard.events.redact", RedactionOperations.Redacted.class);
    public static final Rpc<RedactionOperations.TextRedacted> REDACT_TEXT =
            Rpc.of("workboard.events.redactText", RedactionOperations.TextRedacted.class);

    public static final Rpc<StatusOperations.NodeStatus> STATUS =
            Rpc.of("workboard.status", StatusOperations.NodeStatus.class);
    public static final Rpc<List<String>> RELOAD = listing("workboard.settings.reload", "needsRestart", String.class);
    public static final Rpc<List<AccessKey>> KEYS = listing("workboard.keys.list", "keys", AccessKey.class);
    public static final Rpc<KeyOperations.Issued> CREATE_KEY =
            Rpc.of("workboard.keys.create", KeyOperations.Issued.class);
    public static final Rpc<AccessKey> REVOKE_KEY = with("workboard.keys.revoke", "key", AccessKey.class);
    public static final Rpc<LinkStatus> LINK = Rpc.of("workboard.gateway.link", LinkStatus.class);
    public static final Rpc<LinkStatus> UNLINK = Rpc.of("workboard.gateway.unlink", LinkStatus.class);
    public static final Rpc<WebhookOperations.Tried> TEST_WEBHOOK =
            Rpc.of("workboard.webhooks.test", WebhookOperations.Tried.class);

    // The catalog's records of these three answers hold the domain's Card, which the wire shows only as a view.

    public record ClaimAnswer(
            @Nullable CardSummary card,
            @Nullable String token,
            @Nullable String workerContext,
            @Nullable String reason,
            @Nullable String busyWith) {}

    public record HeartbeatAnswer(CardSummary card, List<SendHeartbeat.NewComment> newComments) {}

    public record DispatchAnswer(
            List<CardSummary> promoted,
            List<CardSummary> blocked,
            List<Object> started,
            List<DispatchPass.StartFailure> startFailures,
            List<ListSkipped.Skipped> skipped) {}

    private Rpcs() {}

    private static Rpc<CardSummary> writing(String method) {
        return with("workboard." + method, "card", CardSummary.class);
    }
}
