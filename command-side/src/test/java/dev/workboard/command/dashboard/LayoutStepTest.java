package dev.workboard.command.dashboard;

import static dev.workboard.domain.Refusal.Reason.ANCHOR_NOT_FOUND;
import static dev.workboard.domain.Refusal.Reason.CONFLICTING_PARAMETERS;
import static dev.workboard.domain.Refusal.Reason.LAST_TAB_NOT_EMPTY;
import static dev.workboard.domain.Refusal.Reason.NOTHING_TO_CHANGE;
import static dev.workboard.domain.Refusal.Reason.SESSION_NOT_FOUND;
import static dev.workboard.domain.Refusal.Reason.TAB_EXISTS;
import static dev.workboard.domain.Refusal.Reason.TAB_NOT_FOUND;
import static dev.workboard.domain.Refusal.Reason.TAB_ORDER_INCOMPLETE;
import static dev.workboard.domain.Refusal.Reason.TOO_MANY_TABS;
import static dev.workboard.domain.Refusal.Reason.WIDGET_NOT_FOUND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.command.session.SessionTarget;
import dev.workboard.domain.dashboard.Dashboard;
import dev.workboard.domain.dashboard.DashboardEvent;
import dev.workboard.domain.dashboard.DashboardEvent.PresentationChosen;
import dev.workboard.domain.dashboard.DashboardEvent.TabCreated;
import dev.workboard.domain.dashboard.DashboardEvent.TabDeleted;
import dev.workboard.domain.dashboard.DashboardEvent.TabUpdated;
import dev.workboard.domain.dashboard.DashboardEvent.TabsReordered;
import dev.workboard.domain.dashboard.DashboardEvent.WidgetMoved;
import dev.workboard.domain.dashboard.Tab;
import dev.workboard.domain.dashboard.Widget;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LayoutStepTest extends DashboardFixture {
    private static final Tab LOGS = new Tab("logs", "Logs", Tab.Dock.HIDDEN);

    @Test
    void eachStepSeesTheOnesBeforeItAndAllMakeOneRevision() {
        givenWidgets("a");
        Dashboard arranged = when(arrange(LayoutStep.createTab(LOGS), LayoutStep.move("a", "logs", null, null)))
                .then(dashboard(new TabCreated(LOGS), new WidgetMoved("a", "logs", 0)));
        assertThat(arranged.revision()).isEqualTo(3);
    }

    @Test
    void oneRefusedStepUndoesTheOthers() {
        when(arrange(LayoutStep.createTab(LOGS), LayoutStep.remove("absent"))).thenRefused(WIDGET_NOT_FOUND);
    }

    @Test
    void anUnknownSessionGetsNoDashboard() {
        when(new ArrangeDashboard(new SessionTarget("agent:main:unknown", false), List.of(LayoutStep.createTab(LOGS))))
                .thenRefused(SESSION_NOT_FOUND);
    }

    @Test
    void aTabsIdIsTakenOnce() {
        given(dashboard(new TabCreated(LOGS)));
        when(arrange(LayoutStep.createTab(LOGS))).thenRefused(TAB_EXISTS);
    }

    @Test
    void aDashboardHasAtMost48Tabs() {
        given(dashboard(IntStream.range(0, 47)
                .mapToObj(i -> new TabCreated(new Tab("t" + i, "Tab", Tab.Dock.RIGHT)))
                .toArray(DashboardEvent[]::new)));
        when(arrange(LayoutStep.createTab(MAIN))).then(dashboard(new TabCreated(MAIN)));
        when(arrange(LayoutStep.createTab(LOGS))).thenRefused(TOO_MANY_TABS);
    }

    @Test
    void anUpdatedTabKeepsWhatIsNotGivenAndGoesNoFurtherThanLast() {
        given(dashboard(new TabCreated(MAIN), new TabCreated(LOGS)));
        when(arrange(LayoutStep.updateTab("main", null, null, null))).thenRefused(NOTHING_TO_CHANGE);
        when(arrange(LayoutStep.updateTab("absent", "Home", null, null))).thenRefused(TAB_NOT_FOUND);
        when(arrange(LayoutStep.updateTab("main", "Home", null, 9)))
                .then(dashboard(new TabUpdated(new Tab("main", "Home", Tab.Dock.RIGHT), 1)));
    }

    @Test
    void aNewOrderNamesEveryTabOnce() {
        given(dashboard(new TabCreated(MAIN), new TabCreated(LOGS)));
        when(arrange(LayoutStep.reorderTabs(List.of("logs")))).thenRefused(TAB_ORDER_INCOMPLETE);
        when(arrange(LayoutStep.reorderTabs(List.of("logs", "logs")))).thenRefused(TAB_ORDER_INCOMPLETE);
        when(arrange(LayoutStep.reorderTabs(List.of("logs", "main"))))
                .then(dashboard(new TabsReordered(List.of("logs", "main"))));
    }

    @Test
    void aDeletedTabsWidgetsMoveOnSoTheLastTabMustBeEmpty() {
        givenWidgets("a");
        given(dashboard(new TabCreated(LOGS)));
        Dashboard left = when(arrange(LayoutStep.deleteTab("main"))).then(dashboard(new TabDeleted("main")));
        assertThat(left.widget("a").tabId()).isEqualTo("logs");
        when(arrange(LayoutStep.deleteTab("logs"))).thenRefused(LAST_TAB_NOT_EMPTY);
    }

    @Test
    void aMoveRecordsTheIndexAtWhichTheWidgetEndsUp() {
        givenWidgets("a", "b", "c");
        when(arrange(LayoutStep.move("a", null, null, "b"))).then(dashboard(new WidgetMoved("a", "main", 1)));
        Dashboard moved =
                when(arrange(LayoutStep.move("b", null, 9, null))).then(dashboard(new WidgetMoved("b", "main", 2)));
        assertThat(moved.widgets()).extracting(Widget::id).containsExactly("a", "c", "b");
    }

    @Test
    void aWidgetMovesAfterAnotherOrToAPositionButNotBoth() {
        givenWidgets("a", "b");
        when(arrange(LayoutStep.move("a", null, 0, "b"))).thenRefused(CONFLICTING_PARAMETERS);
        when(arrange(LayoutStep.move("a", null, null, "a"))).thenRefused(ANCHOR_NOT_FOUND);
    }

    @Test
    void aPresentationIsRecordedOnceAndRaisesNoRevision() {
        given(dashboard(new TabCreated(MAIN)));
        ArrangeDashboard expand = arrange(LayoutStep.present(Dashboard.Presentation.EXPANDED));
        Dashboard expanded = when(expand).then(dashboard(new PresentationChosen(Dashboard.Presentation.EXPANDED)));
        assertThat(expanded.revision()).isOne();
        when(expand).thenNoEvents();
    }

    private static ArrangeDashboard arrange(LayoutStep... steps) {
        return new ArrangeDashboard(TARGET, List.of(steps));
    }
}
