package dev.workboard.api.catalog;

import dev.workboard.api.Workboard;
import dev.workboard.api.dispatch.Dispatch;
import dev.workboard.api.link.GatewayLink;
import dev.workboard.api.runtime.WorkerRuntime;

/** What operations work with. */
public record Services(Workboard workboard, Dispatch dispatch, GatewayLink link) implements AutoCloseable {

    /** For a process that is no server: it starts no workers, and keeps no connection to a Gateway. */
    public static Services offline(Workboard workboard) {
        GatewayLink link = new GatewayLink(workboard);
        return new Services(workboard, new Dispatch(workboard, WorkerRuntime.NONE), link);
    }

    /** Leaves the workboard open. */
    @Override
    public void close() {
        dispatch.close();
        link.close();
    }
}
