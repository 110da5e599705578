package dev.workboard.api.catalog;

import dev.workboard.api.Workboard;
import dev.workboard.api.dashboard.WidgetHost;
import dev.workboard.api.dispatch.Dispatch;
import dev.workboard.api.link.GatewayLink;
import dev.workboard.api.runtime.WorkerRuntime;
import dev.workboard.api.socket.Announcer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** What operations work with. */
public final class Services implements AutoCloseable {
    private final Workboard workboard;
    private final Announcer announcer;
    private final GatewayLink link;
    private final Dispatch dispatch;
    private final WidgetHost widgets;
    final Relay relay;

    /** The runtime may use the link. */
    public Services(Workboard workboard, Function<GatewayLink, WorkerRuntime> runtime) {
        this.workboard = workboard;
        announcer = new Announcer(workboard.cluster());
        link = new GatewayLink(workboard, announcer);
        dispatch = new Dispatch(workboard, runtime.apply(link));
        widgets = new WidgetHost(workboard.settings(), workboard.cluster());
        relay = new Relay(workboard.cluster(), link, () -> this);
    }

    /** For a process that is no server: it starts no workers, and keeps no connection to a Gateway. */
    public static Services offline(Workboard workboard) {
        return new Services(workboard, link -> WorkerRuntime.NONE);
    }

    public Workboard workboard() {
        return workboard;
    }

    public Announcer announcer() {
        return announcer;
    }

    public GatewayLink link() {
        return link;
    }

    public Dispatch dispatch() {
        return dispatch;
    }

    public WidgetHost widgets() {
        return widgets;
    }

    /** Starts the timers, and the link if this node leads or whenever it comes to. */
    @SuppressWarnings("FutureReturnValueIgnored") // the link reports how its attempts go
    public void start() {
        if (workboard.cluster().shared()) {
            workboard.cluster().join(leads -> dispatch.changeLead(leads, leads ? link::start : link::standBy));
            dispatch.awaitTurn(); // so that a node which leads from the start has the link before its first call
        } else {
            CompletableFuture<Void> connecting = link.start();
            if (dispatch.workers()
                    > 0) { // a run that ended meanwhile gets its outcome, before its lapsed claim can fail it
                connecting.completeOnTimeout(null, 10, TimeUnit.SECONDS).join();
            }
        }
        dispatch.startTimers();
    }

    /** Leaves the workboard open. It may be called again. */
    @Override
    public void close() {
        dispatch.close();
        link.close();
        widgets.close();
    }
}
