package dev.workboard.protocol.dashboard;

import static dev.workboard.protocol.dashboard.WidgetParams.AFTER;
import static dev.workboard.protocol.dashboard.WidgetParams.CONTENT;
import static dev.workboard.protocol.dashboard.WidgetParams.DECLARED;
import static dev.workboard.protocol.dashboard.WidgetParams.HEIGHT_MODE;
import static dev.workboard.protocol.dashboard.WidgetParams.HTML;
import static dev.workboard.protocol.dashboard.WidgetParams.MANIFEST;
import static dev.workboard.protocol.dashboard.WidgetParams.NAME;
import static dev.workboard.protocol.dashboard.WidgetParams.PRESENTATION;
import static dev.workboard.protocol.dashboard.WidgetParams.SIZE;
import static dev.workboard.protocol.dashboard.WidgetParams.TAB_ID;
import static dev.workboard.protocol.dashboard.WidgetParams.TITLE;
import static dev.workboard.protocol.param.Signature.needing;
import static dev.workboard.protocol.param.Signature.taking;
import static dev.workboard.protocol.session.SessionParams.ON_SESSION;
import static dev.workboard.protocol.session.SessionParams.target;

import dev.workboard.command.dashboard.ArrangeDashboard;
import dev.workboard.command.dashboard.DecideGrant;
import dev.workboard.command.dashboard.PutWidget;
import dev.workboard.command.dashboard.RevokeGrant;
import dev.workboard.command.dashboard.ShowWidget;
import dev.workboard.command.dashboard.WithdrawRejection;
import dev.workboard.dashboards.WidgetHost;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.dashboard.Capabilities;
import dev.workboard.node.cluster.Broadcaster;
import dev.workboard.node.config.Settings;
import dev.workboard.protocol.catalog.Answer;
import dev.workboard.protocol.catalog.CommonParams;
import dev.workboard.protocol.catalog.Declarations;
import dev.workboard.protocol.catalog.Invocation;
import dev.workboard.protocol.catalog.OperationGroup;
import dev.workboard.protocol.history.HistoryOperations;
import dev.workboard.protocol.param.Args;
import dev.workboard.protocol.param.ExactParams;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import dev.workboard.protocol.param.Signature;
import dev.workboard.query.dashboard.ListDashboards;
import dev.workboard.query.dashboard.ReadDashboard;
import dev.workboard.query.history.CardHistory;
import dev.workboard.query.history.DashboardHistory;
import dev.workboard.query.history.WidgetSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The {@code board.*} methods with which operators read, arrange and audit dashboards. */
public final class DashboardOperations implements OperationGroup {
    static final Param<Long> REVISION =
            ExactParams.integer("revision", 1, "The widget's, as it was seen.").map(Integer::longValue);
    static final Param<String> INSTANCE_ID = Params.text("instanceId", 64, "The same.");
    private static final Param<Args> PLACEMENT =
            Params.object("placement", taking(TAB_ID, SIZE, AFTER), "").map(Args::strictly);
    private static final Param<String> DECISION = ExactParams.oneOf("decision", List.of("granted", "rejected"), "");
    private static final Param<String> CANVAS_ID = Params.text("id", 64, "As `chat.history` gives it.");
    private static final Param<Boolean> REPLACE =
            Params.flag("replace", "Whether it may replace a widget of the same title. Default: true.");
    private static final Param<Long> POSITION = Params.whole("position", 1, "Of a put, a grant or a rejection.");

    private final Settings settings;
    private final WidgetHost widgets;
    private final Broadcaster broadcaster;

    public DashboardOperations(Settings settings, WidgetHost widgets, Broadcaster broadcaster) {
        this.settings = settings;
        this.widgets = widgets;
        this.broadcaster = broadcaster;
    }

    public static void declare(Declarations<DashboardOperations> all) {
        all.read(ON_SESSION, DashboardOperations::read)
                .strict()
                .answering(DashboardView.class)
                .gatewayMethod(
                        "board.get",
                        "The dashboard: `{sessionKey, revision, tabs, widgets}`, with a ticket for each page that may run.");
        all.read(Signature.NONE, call -> call.ask("dashboards", new ListDashboards()))
                .strict()
                .answering(Answer.listing("dashboards", ListDashboards.Listed.class))
                .gatewayMethod(
                        "board.list",
                        "`{dashboards: [{sessionKey, label?, widgets, pending}]}`: the sessions that have widgets, if only in their conversations.");
        all.write(ON_SESSION.needingToo(LayoutParams.OPERATIONS), DashboardOperations::update)
                .strict()
                .answering(DashboardView.class)
                .gatewayMethod("board.update", "The dashboard, without tickets.");
        all.write(
                        ON_SESSION
                                .needingToo(NAME)
                                .and(CONTENT, HTML, DECLARED, MANIFEST, TITLE, PRESENTATION, HEIGHT_MODE, PLACEMENT),
                        DashboardOperations::putFromParams)
                .strict()
                .answering(DashboardView.class)
                .gatewayMethod(
                        "board.widget.put",
                        "The dashboard, and `resolvedWidgetName`. Takes one of `content` and `html`.");
        all.approvals(
                        ON_SESSION.needingToo(NAME, DECISION).and(REVISION, INSTANCE_ID),
                        call -> call.answer(
                                new DecideGrant(
                                        target(call),
                                        call.require(NAME),
                                        call.require(DECISION).equals("granted"),
                                        call.get(REVISION),
                                        call.get(INSTANCE_ID)),
                                DashboardView::of))
                .strict()
                .answering(DashboardView.class)
                .gatewayMethod("board.widget.grant", "The dashboard. Decides on a pending widget.");
        all.approvals(
                        ON_SESSION.needingToo(NAME),
                        call -> call.answer(new RevokeGrant(target(call), call.require(NAME)), DashboardView::of))
                .strict()
                .answering(DashboardView.class)
                .gatewayMethod(
                        "board.widget.revoke", "The dashboard. Takes a grant back, which leaves the widget rejected.");
        all.approvals(
                        ON_SESSION.needingToo(NAME),
                        call -> call.answer(new WithdrawRejection(target(call), call.require(NAME)), DashboardView::of))
                .strict()
                .answering(DashboardView.class)
                .gatewayMethod("board.widget.reconsider", "The dashboard. Makes a rejected widget pending again.");
        all.write(
                        needing(CANVAS_ID).and(REPLACE),
                        call -> call.answer(
                                new ShowWidget.PinShown(call.require(CANVAS_ID), call.get(REPLACE, true)),
                                widget -> Map.of("name", widget.id(), "tabId", widget.tabId())))
                .strict()
                .answering(Answer.with("name", String.class).and("tabId", String.class))
                .gatewayMethod(
                        "board.widget.pin",
                        "`{name, tabId}`. Puts a widget from a conversation on its session's dashboard.");
        all.read(
                        ON_SESSION.and(HistoryOperations.AFTER_POSITION, HistoryOperations.LIMIT),
                        call -> call.ask(new DashboardHistory(
                                target(call).sessionKey(),
                                call.get(HistoryOperations.AFTER_POSITION, 0L),
                                call.get(HistoryOperations.LIMIT, CommonParams.DEFAULT_LIMIT))))
                .strict()
                .answering(CardHistory.Page.class)
                .gatewayMethod("board.history", "`{events, hasMore}`, oldest first; for deleted sessions too.");
        all.read(
                        ON_SESSION.needingToo(POSITION),
                        call -> call.ask(new WidgetSource(target(call).sessionKey(), call.require(POSITION))))
                .strict()
                .answering(WidgetSource.Source.class)
                .gatewayMethod("board.widget.source", "`{sha256, html}`: the page that an event is about.");
    }

    CompletableFuture<?> read(Invocation call) {
        String key = target(call).sessionKey();
        return call.ask(new ReadDashboard(key))
                .thenApply(dashboard -> DashboardView.withTickets(dashboard, widgets, call.now()));
    }

    private CompletableFuture<?> update(Invocation call) {
        List<Args> ops = call.require(LayoutParams.OPERATIONS);
        return call.send(new ArrangeDashboard(
                        target(call), ops.stream().map(LayoutParams::strictly).toList()))
                .thenCompose(dashboard -> CompletableFuture.allOf(ops.stream()
                                .filter(op -> op.require(LayoutParams.KIND).equals(LayoutParams.FOCUS_TAB))
                                .map(op -> steer(
                                        call, Map.of("kind", LayoutParams.FOCUS_TAB, "tabId", op.require(TAB_ID))))
                                .toArray(CompletableFuture<?>[]::new))
                        .handle((steered, missed) -> DashboardView.of(dashboard)));
    }

    /**
     * Sends a {@code board.command} event about this dashboard to the open pages, and completes with how many
     * connections were sent it.
     */
    CompletableFuture<Integer> steer(Invocation call, Map<String, Object> command) {
        return broadcaster.announce(
                Broadcaster.BOARD_COMMAND, Map.of("sessionKey", target(call).sessionKey(), "command", command));
    }

    private CompletableFuture<?> putFromParams(Invocation call) {
        Args given = call.args();
        if (given.has(CONTENT) == given.has(HTML) || (given.has(DECLARED) && given.has(MANIFEST))) {
            throw new Refusal(
                    given.has(CONTENT) || given.has(HTML)
                            ? Refusal.Reason.CONFLICTING_PARAMETERS
                            : Refusal.Reason.MISSING_PARAMETER,
                    "Give exactly one of content and html, and at most one of declared and manifest.");
        }
        Args placement = call.get(PLACEMENT, given.as(Signature.NONE));
        return put(
                call,
                given.has(HTML) ? WidgetParams.Source.page(call.require(HTML)) : call.require(CONTENT),
                call.get(DECLARED, call.get(MANIFEST, Capabilities.NONE)),
                new PutWidget.Display(
                        call.get(TITLE),
                        call.get(PRESENTATION),
                        call.get(HEIGHT_MODE),
                        placement.get(TAB_ID),
                        placement.get(SIZE),
                        placement.get(AFTER)));
    }

    CompletableFuture<?> put(
            Invocation call, WidgetParams.Source source, Capabilities declared, PutWidget.Display look) {
        Optional.ofNullable(source.content().app()).ifPresent(app -> widgets.mcpServers.require(app.serverName()));
        String name = call.require(NAME);
        return call.answer(
                new PutWidget(
                        target(call),
                        name,
                        source.content(),
                        source.html(),
                        declared,
                        look,
                        settings.dashboards().asksOnChange()),
                dashboard -> DashboardView.of(dashboard).resolving(name));
    }
}
