package dev.workboard.protocol;

import dev.workboard.protocol.agent.AgentOperations;
import dev.workboard.protocol.board.BoardOperations;
import dev.workboard.protocol.card.PlanOperations;
import dev.workboard.protocol.card.ReadOperations;
import dev.workboard.protocol.card.RecordOperations;
import dev.workboard.protocol.card.WorkOperations;
import dev.workboard.protocol.catalog.Operations;
import dev.workboard.protocol.dashboard.AppOperations;
import dev.workboard.protocol.dashboard.BridgeOperations;
import dev.workboard.protocol.dashboard.ChatOperations;
import dev.workboard.protocol.dashboard.DashboardOperations;
import dev.workboard.protocol.dashboard.DashboardTools;
import dev.workboard.protocol.dashboard.WidgetPermissions;
import dev.workboard.protocol.dispatch.DispatchOperations;
import dev.workboard.protocol.dispatch.SlashCommand;
import dev.workboard.protocol.fleet.FleetOperations;
import dev.workboard.protocol.gate.BaselineOperations;
import dev.workboard.protocol.gate.GateOperations;
import dev.workboard.protocol.gate.OversightOperations;
import dev.workboard.protocol.gate.TakeoverOperations;
import dev.workboard.protocol.history.HistoryOperations;
import dev.workboard.protocol.history.RedactionOperations;
import dev.workboard.protocol.key.KeyOperations;
import dev.workboard.protocol.link.LinkOperations;
import dev.workboard.protocol.notification.NotificationOperations;
import dev.workboard.protocol.plan.PlanReviewOperations;
import dev.workboard.protocol.repository.ForgeOperations;
import dev.workboard.protocol.repository.RepositoryOperations;
import dev.workboard.protocol.schedule.ScheduleOperations;
import dev.workboard.protocol.session.SessionOperations;
import dev.workboard.protocol.session.SessionsBoardOperations;
import dev.workboard.protocol.status.StatusOperations;
import dev.workboard.protocol.webhook.WebhookOperations;

/** Every method and tool that Workboard offers, in the order of the reference. */
public final class AllOperations {
    public static final Operations DECLARED = new Operations()
            .with(StatusOperations::declareHealth)
            .with(ReadOperations::declare)
            .with(PlanOperations::declare)
            .with(WorkOperations::declare)
            .with(RecordOperations::declare)
            .with(DispatchOperations.class, DispatchOperations::declare)
            .with(AgentOperations.class, AgentOperations::declare)
            .with(GateOperations.class, GateOperations::declare)
            .with(RepositoryOperations.class, RepositoryOperations::declare)
            .with(PlanReviewOperations::declare)
            .with(TakeoverOperations.class, TakeoverOperations::declare)
            .with(OversightOperations.class, OversightOperations::declare)
            .with(BaselineOperations.class, BaselineOperations::declare)
            .with(ForgeOperations.class, ForgeOperations::declare)
            .with(FleetOperations.class, FleetOperations::declare)
            .with(BoardOperations::declare)
            .with(NotificationOperations::declare)
            .with(ScheduleOperations::declare)
            .with(WebhookOperations.class, WebhookOperations::declare)
            .with(HistoryOperations.class, HistoryOperations::declare)
            .with(RedactionOperations.class, RedactionOperations::declare)
            .with(SessionOperations.class, SessionOperations::declare)
            .with(SessionsBoardOperations::declare)
            .with(KeyOperations.class, KeyOperations::declare)
            .with(StatusOperations.class, StatusOperations::declare)
            .with(LinkOperations.class, LinkOperations::declare)
            .with(SlashCommand.class, SlashCommand::declare)
            .with(DashboardOperations.class, DashboardOperations::declare)
            .with(BridgeOperations.class, BridgeOperations::declare)
            .with(AppOperations.class, AppOperations::declare)
            .with(DashboardTools.class, DashboardTools::declare)
            .with(ChatOperations.class, ChatOperations::declare);

    static {
        WidgetPermissions.check(DECLARED.methods());
    }

    private AllOperations() {}
}
