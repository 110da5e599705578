package dev.workboard.protocol.socket;

import dev.workboard.domain.Unavailable;
import dev.workboard.node.wire.Failure;
import dev.workboard.node.wire.Wire;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Bounds the memory of all unanswered requests, however many clients send them. */
final class RequestBudget {
    private static final int BUDGET_BYTES = 64 << 20;
    /** What a request is taken to cost beside its bytes. */
    private static final int REQUEST_BYTES = 4096;

    private static final int UNSTATED_BYTES = 256 << 10;

    private final Semaphore room = new Semaphore(BUDGET_BYTES);

    /**
     * Reserves memory for a request of this size, and returns the action that releases it. Throws {@link Unavailable}
     * if the budget is used up.
     */
    Runnable admit(long size) {
        int cost = (int) Math.min(size, Wire.MAX_REQUEST_BYTES) + REQUEST_BYTES;
        if (!room.tryAcquire(cost)) {
            throw new Unavailable("Too many requests are under way. Try again shortly.", null);
        }
        return () -> room.release(cost);
    }

    /**
     * Wraps a handler so that each POST reserves its memory before its body is read. Other requests, such as probes and
     * pages, always pass.
     */
    Handler before(Handler next) {
        return new Handler.Wrapper(next) {
            @Override
            public boolean handle(Request request, Response response, Callback callback) throws Exception {
                if (request.getMethod().equals("POST")) {
                    try {
                        Runnable release = admit(request.getLength() < 0 ? UNSTATED_BYTES : request.getLength());
                        Request.addCompletionListener(request, failure -> release.run());
                    } catch (Unavailable full) {
                        Failure failure = Failure.of(full);
                        response.setStatus(failure.status());
                        response.getHeaders().put(HttpHeader.CONTENT_TYPE, "application/json");
                        // Closing on unread bytes would reset the connection, and the client would miss its refusal.
                        Content.Source.consumeAll(
                                request,
                                Callback.from(
                                        () -> response.write(
                                                true, Wire.buffer(Map.of("ok", false, "error", failure)), callback),
                                        callback::failed));
                        return true;
                    }
                }
                return super.handle(request, response, callback);
            }
        };
    }
}
