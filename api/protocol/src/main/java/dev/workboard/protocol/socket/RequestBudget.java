package dev.workboard.protocol.socket;

import dev.workboard.domain.Unavailable;
import dev.workboard.node.wire.BodyBudget;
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

    /** What each JSON value costs as a node of a tree. A request of many tiny values is far larger parsed than sent. */
    private static final int VALUE_BYTES = 64;

    /** The most that one request is charged, so that any request is admitted when the server is otherwise idle. */
    private static final int MOST_BYTES = 48 << 20;

    private final Semaphore room = new Semaphore(BUDGET_BYTES);

    /**
     * Reserves the memory for parsing and holding a request, and returns the action that releases it. Throws {@link Unavailable}
     * if the budget is used up.
     */
    Runnable admit(byte[] request) {
        return reserve(costOf(request));
    }

    /** A character may take two bytes in memory. Outside strings, each value follows a bracket or a comma. */
    private static int costOf(byte[] request) {
        long values = 0;
        boolean inString = false;
        boolean escaped = false;
        for (byte next : request) {
            if (next == '"' && !escaped) {
                inString = !inString;
            } else if (!inString && (next == '{' || next == '[' || next == ',')) {
                values++;
            }
            escaped = !escaped && next == '\\';
        }
        return (int) Math.min(MOST_BYTES, REQUEST_BYTES + 2L * request.length + VALUE_BYTES * values);
    }

    private Runnable reserve(int cost) {
        if (!room.tryAcquire(cost)) {
            throw new Unavailable("Too many requests are under way. Try again shortly.", null);
        }
        return () -> room.release(cost);
    }

    private void reserveUntilEnd(Request request, int cost) {
        Runnable release = reserve(cost);
        Request.addCompletionListener(request, failure -> release.run());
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
                        int unread = REQUEST_BYTES
                                + (int)
                                        (request.getLength() < 0
                                                ? UNSTATED_BYTES
                                                : Math.min(request.getLength(), Wire.MAX_REQUEST_BYTES));
                        reserveUntilEnd(request, unread);
                        request.setAttribute(BodyBudget.ATTRIBUTE, (BodyBudget)
                                body -> reserveUntilEnd(request, Math.max(0, costOf(body) - unread)));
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
