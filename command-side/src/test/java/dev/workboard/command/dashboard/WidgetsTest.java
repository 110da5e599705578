package dev.workboard.command.dashboard;

import static dev.workboard.domain.Refusal.Reason.CAPABILITIES_NOT_ALLOWED;
import static dev.workboard.domain.Refusal.Reason.CONTENT_GONE;
import static dev.workboard.domain.Refusal.Reason.GRANT_NOT_PENDING;
import static dev.workboard.domain.Refusal.Reason.TOO_MANY_WIDGETS;
import static dev.workboard.domain.Refusal.Reason.WIDGET_CHANGED;
import static dev.workboard.domain.Refusal.Reason.WIDGET_KIND_PERMANENT;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.domain.dashboard.Capabilities;
import dev.workboard.domain.dashboard.Content;
import dev.workboard.domain.dashboard.DashboardEvent.TabCreated;
import dev.workboard.domain.dashboard.DashboardEvent.WidgetGranted;
import dev.workboard.domain.dashboard.DashboardEvent.WidgetPut;
import dev.workboard.domain.dashboard.DashboardEvent.WidgetRejected;
import dev.workboard.domain.dashboard.Widget;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WidgetsTest extends DashboardFixture {
    private static final Content PAGE = Content.page("<p>One</p>".getBytes(UTF_8));
    private static final Content NEW_PAGE = Content.page("<p>Two</p>".getBytes(UTF_8));
    private static final Capabilities ONE_TOOL = new Capabilities(List.of(), List.of("prompt"));
    private static final Capabilities TOOL_AND_ORIGIN =
            new Capabilities(List.of("https://example.com"), List.of("prompt"));
    private static final PutWidget.Display AS_IT_WAS = new PutWidget.Display(null, null, null, null, null, null);

    @Test
    void theFirstWidgetBringsTheFirstTab() {
        when(put(PAGE, Capabilities.NONE))
                .then(dashboard(new TabCreated(MAIN), putAs(PAGE, Capabilities.NONE, Widget.Grant.NONE, 1)));
    }

    @Test
    void aWidgetThatAsksForSomethingWaitsForADecision() {
        given(dashboard(new TabCreated(MAIN)));
        when(put(PAGE, ONE_TOOL)).then(dashboard(putAs(PAGE, ONE_TOOL, Widget.Grant.PENDING, 1)));
    }

    @Test
    void aReplacedWidgetKeepsItsPlace() {
        givenWidgets("before", "w", "after");
        Content ticking = Content.plugin("clock", "{\"seconds\":true}");
        when(put(ticking, Capabilities.NONE))
                .then(dashboard(
                        new WidgetPut(widget("w", ticking, Capabilities.NONE, Widget.Grant.NONE, 2, "first"), 1)));
    }

    @Test
    void aWidgetKeepsItsKindAndAPluginDeclaresNothing() {
        givenWidgets("w");
        when(put(PAGE, Capabilities.NONE)).thenRefused(WIDGET_KIND_PERMANENT);
        when(put(CLOCK, ONE_TOOL)).thenRefused(CAPABILITIES_NOT_ALLOWED);
    }

    @Test
    void aFullDashboardTakesAReplacementButNoNewWidget() {
        givenWidgets(IntStream.range(0, 48).mapToObj(i -> "w" + i).toArray(String[]::new));
        when(put(CLOCK, Capabilities.NONE)).thenRefused(TOO_MANY_WIDGETS);
        when(new PutWidget(TARGET, "w0", CLOCK, null, Capabilities.NONE, AS_IT_WAS, false))
                .then(dashboard(
                        new WidgetPut(widget("w0", CLOCK, Capabilities.NONE, Widget.Grant.NONE, 2, "first"), 0)));
    }

    @Test
    void aGrantRecordsTheBytesAndCapabilitiesThatWereApproved() {
        givenWidget(PAGE, ONE_TOOL, Widget.Grant.PENDING);
        when(new DecideGrant(TARGET, "w", true, 1L, "seen"))
                .then(dashboard(new WidgetGranted("w", 1, PAGE.sha256(), null, ONE_TOOL)));
    }

    @Test
    void aDecisionIsMadeOnce() {
        givenWidget(PAGE, ONE_TOOL, Widget.Grant.PENDING);
        when(new DecideGrant(TARGET, "w", false, null, null))
                .then(dashboard(new WidgetRejected("w", 1, PAGE.sha256(), null, ONE_TOOL)));
        when(new DecideGrant(TARGET, "w", true, null, null)).thenRefused(GRANT_NOT_PENDING);
    }

    @Test
    void aDecisionCountsOnlyForTheWidgetThatTheOperatorSaw() {
        givenWidget(PAGE, ONE_TOOL, Widget.Grant.PENDING);
        when(new DecideGrant(TARGET, "w", true, 2L, null)).thenRefused(WIDGET_CHANGED);
        when(new DecideGrant(TARGET, "w", true, 1L, "another-instance")).thenRefused(WIDGET_CHANGED);
    }

    @Test
    void aGrantSurvivesAPutThatAsksForLessButNotOneThatAsksForMore() {
        givenWidget(PAGE, TOOL_AND_ORIGIN, Widget.Grant.GRANTED);
        when(put(NEW_PAGE, ONE_TOOL)).then(dashboard(putAs(NEW_PAGE, ONE_TOOL, Widget.Grant.GRANTED, 2)));
        when(put(NEW_PAGE, TOOL_AND_ORIGIN)).then(dashboard(putAs(NEW_PAGE, TOOL_AND_ORIGIN, Widget.Grant.PENDING, 3)));
    }

    @Test
    void aGrantCanBeBoundToTheVeryBytes() {
        givenWidget(PAGE, ONE_TOOL, Widget.Grant.GRANTED);
        when(new PutWidget(TARGET, "w", PAGE, null, ONE_TOOL, AS_IT_WAS, true))
                .then(dashboard(putAs(PAGE, ONE_TOOL, Widget.Grant.GRANTED, 2)));
        when(new PutWidget(TARGET, "w", NEW_PAGE, null, ONE_TOOL, AS_IT_WAS, true))
                .then(dashboard(putAs(NEW_PAGE, ONE_TOOL, Widget.Grant.PENDING, 3)));
    }

    @Test
    void anAppsGrantDoesNotPassToAnotherServer() {
        givenWidget(appOf("trusted"), ONE_TOOL, Widget.Grant.GRANTED);
        when(put(appOf("other"), ONE_TOOL)).then(dashboard(putAs(appOf("other"), ONE_TOOL, Widget.Grant.PENDING, 2)));
    }

    @Test
    void aPageShownInAConversationReachesTheLogOnlyWhenItIsPinned() {
        byte[] html = "<p>One</p>".getBytes(UTF_8);
        String shown = when(new ShowWidget(TARGET, "Café sales", html, null))
                .thenNoEvents()
                .canvas()
                .id();
        when(new ShowWidget.PinShown(shown, true))
                .then(dashboard(
                        new TabCreated(MAIN),
                        new WidgetPut(
                                new Widget(
                                        "cafe-sales",
                                        "main",
                                        "Café sales",
                                        PAGE,
                                        Capabilities.NONE,
                                        Widget.Grant.NONE,
                                        1,
                                        newInstance(),
                                        Widget.Size.USUAL,
                                        null,
                                        null),
                                0)));
        when(new ShowWidget.PinShown("never-shown", true)).thenRefused(CONTENT_GONE);
    }

    private void givenWidget(Content content, Capabilities declared, Widget.Grant grant) {
        given(dashboard(new TabCreated(MAIN), new WidgetPut(widget("w", content, declared, grant, 1, "seen"), 0)));
    }

    private static Content appOf(String server) {
        return Content.of(new Content.App(server, "chart", "ui://chart", null));
    }

    private static PutWidget put(Content content, Capabilities declared) {
        return new PutWidget(TARGET, "w", content, null, declared, AS_IT_WAS, false);
    }

    private WidgetPut putAs(Content content, Capabilities declared, Widget.Grant grant, long revision) {
        return new WidgetPut(widget("w", content, declared, grant, revision, newInstance()), 0);
    }

    private String newInstance() {
        return newId(0).replace("-", "");
    }
}
