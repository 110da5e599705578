package dev.workboard.command.dashboard;

import dev.workboard.command.session.SessionFacts;
import dev.workboard.command.session.SessionTarget;
import dev.workboard.domain.dashboard.Capabilities;
import dev.workboard.domain.dashboard.Content;
import dev.workboard.domain.dashboard.DashboardEvent;
import dev.workboard.domain.dashboard.DashboardEvent.TabCreated;
import dev.workboard.domain.dashboard.DashboardEvent.WidgetPut;
import dev.workboard.domain.dashboard.Tab;
import dev.workboard.domain.dashboard.Widget;
import dev.workboard.testkit.RuleFixture;
import dev.workboard.testkit.StreamWrite;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test a session whose dashboard is still empty. */
abstract class DashboardFixture extends RuleFixture {
    static final String SESSION = "agent:main:chat";
    static final SessionTarget TARGET = new SessionTarget(SESSION, false);
    static final Tab MAIN = new Tab("main", "Main", Tab.Dock.RIGHT);
    static final Content CLOCK = Content.plugin("clock", null);

    @BeforeEach
    void givenASession() {
        givenSessions(SessionFacts.labelled(SESSION, null));
    }

    static StreamWrite<DashboardEvent> dashboard(DashboardEvent... events) {
        return onDashboard(SESSION, events);
    }

    /** A widget of the usual size on the main tab. */
    static Widget widget(
            String name, Content content, Capabilities declared, Widget.Grant grant, long revision, String instance) {
        return new Widget(
                name, MAIN.tabId(), null, content, declared, grant, revision, instance, Widget.Size.USUAL, null, null);
    }

    /** Appends the main tab with a plugin widget of each of these names. */
    final void givenWidgets(String... names) {
        given(dashboard(new TabCreated(MAIN)));
        given(dashboard(IntStream.range(0, names.length)
                .mapToObj(i ->
                        new WidgetPut(widget(names[i], CLOCK, Capabilities.NONE, Widget.Grant.NONE, 1, "first"), i))
                .toArray(DashboardEvent[]::new)));
    }
}
