package dev.workboard.protocol.http;

import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.ee11.servlet.ServletContextRequest;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.AbstractEndPoint;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Callback;

/**
 * Cancels a waiting call when its client closes the connection. Jetty does not read from a connection while a request is
 * being handled, and so would notice only when it writes the answer.
 */
final class DisconnectMonitor implements Callback {
    private final ServletContextRequest request;
    private final AbstractEndPoint connection;
    private final CompletableFuture<?> call;
    private boolean stopped;
    private boolean tookBytes;

    private DisconnectMonitor(ServletContextRequest request, AbstractEndPoint connection, CompletableFuture<?> call) {
        this.request = request;
        this.connection = connection;
        this.call = call;
    }

    /**
     * Watches the connection of a request whose body has been read. The response must wait for the returned future, which
     * completes as the call does, once Jetty has the connection back.
     */
    static <T> CompletableFuture<T> during(CompletableFuture<T> call, HttpServletRequest servletRequest) {
        ServletContextRequest request = ServletContextRequest.getServletContextRequest(servletRequest);
        if (call.isDone()
                || !(request.getConnectionMetaData().getConnection().getEndPoint()
                        instanceof AbstractEndPoint connection)) {
            return call;
        }
        DisconnectMonitor watch = new DisconnectMonitor(request, connection, call);
        watch.listen();
        return call.whenComplete((result, failure) -> watch.stop());
    }

    private synchronized void listen() {
        if (!stopped) {
            connection.tryFillInterested(this);
        }
    }

    /** Jetty calls this when the connection has something to read, which is nearly always its end. */
    @Override
    public void succeeded() {
        if (hasEnded()) {
            call.cancel(false);
        } else {
            listen();
        }
    }

    private synchronized boolean hasEnded() {
        if (stopped) {
            return false;
        }
        try {
            ByteBuffer unexpected = BufferUtil.allocate(1024);
            int read = connection.fill(unexpected);
            tookBytes |= read > 0;
            return read < 0;
        } catch (IOException reset) {
            return true;
        }
    }

    @Override
    public void failed(Throwable cause) {
        if (cause instanceof TimeoutException) {
            listen();
        } else {
            call.cancel(false);
        }
    }

    private synchronized void stop() {
        stopped = true;
        connection.getFillInterest().onFail(new CancellationException());
        if (tookBytes) {
            // They began a pipelined request, which its client sends again when the connection closes without an
            // answer.
            request.getServletContextResponse().getHeaders().put(HttpHeader.CONNECTION, "close");
        }
    }
}
