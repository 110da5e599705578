package dev.workboard.api.catalog;

import dev.workboard.api.Workboard;
import dev.workboard.api.dashboard.WidgetHost;
import dev.workboard.api.dispatch.Dispatch;
import dev.workboard.api.link.GatewayLink;
import dev.workboard.api.runtime.WorkerRuntime;
import dev.workboard.api.socket.Announcer;
import java.util.function.Function;

/** What operations work with. */
public record Services(
        Workboard workboard, Dispatch dispatch, GatewayLink link, WidgetHost widgets, Announcer announcer)
        implements AutoCloseable {

    /** The runtime may use the link. */
    public static Services of(Workboard workboard, Function<GatewayLink, WorkerRuntime> runtime) {
        Announcer announcer = new Announcer();
        GatewayLink link = new GatewayLink(workboard, announcer);
        return new Services(
                workboard,
                new Dispatch(workboard, runtime.apply(link)),
                link,
                new WidgetHost(workboard.settings()),
                announcer);
    }

    /** For a process that is no server: it starts no workers, and keeps no connection to a Gateway. */
    public static Services offline(Workboard workboard) {
        return of(workboard, link -> WorkerRuntime.NONE);
    }

    /** Leaves the workboard open. It may be called again. */
    @Override
    public void close() {
        dispatch.close();
        link.close();
        widgets.close();
    }
}
