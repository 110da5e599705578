package dev.workboard.protocol.dashboard;

import static dev.workboard.protocol.dashboard.WidgetParams.AFTER;
import static dev.workboard.protocol.dashboard.WidgetParams.HEIGHT_MODE;
import static dev.workboard.protocol.dashboard.WidgetParams.NAME;
import static dev.workboard.protocol.dashboard.WidgetParams.TAB_ID;
import static dev.workboard.protocol.dashboard.WidgetParams.TITLE;
import static dev.workboard.protocol.param.Signature.needing;
import static java.util.Objects.requireNonNull;

import dev.workboard.command.dashboard.LayoutStep;
import dev.workboard.domain.dashboard.Tab;
import dev.workboard.domain.dashboard.Widget;
import dev.workboard.protocol.param.Args;
import dev.workboard.protocol.param.ExactParams;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import dev.workboard.protocol.param.Signature;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** The ops of {@code board.update}, which are actions of the {@code dashboard} tool too. */
final class LayoutParams {
    static final String FOCUS_TAB = "focus_tab";
    private static final Param<Tab.Dock> CHAT_DOCK = Params.choice("chatDock", Tab.Dock.class, "");
    private static final Param<Integer> POSITION = ExactParams.integer("position", 0, "The final index, from 0.");
    private static final Param<Integer> SIZE_W = ExactParams.integer("sizeW", Integer.MIN_VALUE, "Columns, 1 to 12.");
    private static final Param<Integer> SIZE_H = ExactParams.integer("sizeH", Integer.MIN_VALUE, "Rows, 1 to 20.");
    private static final Param<List<String>> TAB_IDS = ExactParams.listOf("tabIds", TAB_ID, LayoutStep.MOST_TABS);
    static final List<Param<?>> FIELDS =
            List.of(TAB_ID, TITLE, CHAT_DOCK, POSITION, TAB_IDS, NAME, AFTER, SIZE_W, SIZE_H, HEIGHT_MODE);

    private record Op(Signature fields, Function<Args, LayoutStep> read) {}

    private static final Op REMOVE = new Op(needing(NAME), op -> LayoutStep.remove(op.require(NAME)));
    private static final Map<String, Op> OPS = new TreeMap<>(Map.of(
            "tab_create",
            new Op(
                    needing(TAB_ID, TITLE).and(CHAT_DOCK),
                    op -> LayoutStep.createTab(
                            new Tab(op.require(TAB_ID), op.require(TITLE), op.get(CHAT_DOCK, Tab.Dock.RIGHT)))),
            "tab_update",
            new Op(
                    needing(TAB_ID).and(TITLE, CHAT_DOCK, POSITION),
                    op -> LayoutStep.updateTab(op.require(TAB_ID), op.get(TITLE), op.get(CHAT_DOCK), op.get(POSITION))),
            "tab_delete",
            new Op(needing(TAB_ID), op -> LayoutStep.deleteTab(op.require(TAB_ID))),
            "tabs_reorder",
            new Op(needing(TAB_IDS), op -> LayoutStep.reorderTabs(op.require(TAB_IDS))),
            "widget_move",
            new Op(
                    needing(NAME).and(TAB_ID, POSITION, AFTER),
                    op -> LayoutStep.move(op.require(NAME), op.get(TAB_ID), op.get(POSITION), op.get(AFTER))),
            "widget_resize",
            new Op(
                    needing(NAME, SIZE_W, SIZE_H).and(HEIGHT_MODE),
                    op -> LayoutStep.resize(
                            op.require(NAME),
                            new Widget.Size(op.require(SIZE_W), op.require(SIZE_H)),
                            op.get(HEIGHT_MODE, Widget.HeightMode.FIXED))),
            "widget_remove",
            REMOVE,
            "unpin",
            REMOVE,
            FOCUS_TAB,
            new Op(needing(TAB_ID), op -> LayoutStep.requireTab(op.require(TAB_ID)))));

    static final List<String> KINDS = List.copyOf(OPS.keySet());
    static final Param<String> KIND = ExactParams.oneOf("kind", KINDS, "");
    static final Param<List<Args>> OPERATIONS = Params.objects(
            "ops", needing(KIND).and(FIELDS), "Taken in order, all or none. Kinds: " + String.join(", ", KINDS) + ".");

    private LayoutParams() {}

    static LayoutStep strictly(Args op) {
        Op known = requireNonNull(OPS.get(op.require(KIND)));
        return known.read.apply(op.as(known.fields.and(KIND)).strictly());
    }

    static LayoutStep of(String kind, Args given) {
        return requireNonNull(OPS.get(kind)).read.apply(given);
    }
}
