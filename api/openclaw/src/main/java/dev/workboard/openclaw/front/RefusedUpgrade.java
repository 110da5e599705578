package dev.workboard.openclaw.front;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.EnumSet;
import java.util.Set;
import org.eclipse.jetty.client.Request;
import org.eclipse.jetty.client.Response;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.websocket.core.client.UpgradeListener;

/**
 * Records the Gateway's response when it refuses a WebSocket upgrade, so that it can be passed on to the client. It
 * tells the operator what to configure.
 */
final class RefusedUpgrade implements UpgradeListener {
    private static final int MAX_BYTES = 64 * 1024;
    private static final Set<HttpHeader> KEPT = EnumSet.of(
            HttpHeader.CONTENT_TYPE,
            HttpHeader.CONTENT_ENCODING,
            HttpHeader.LOCATION,
            HttpHeader.RETRY_AFTER,
            HttpHeader.WWW_AUTHENTICATE);

    private final ByteArrayOutputStream body = new ByteArrayOutputStream(0);
    private volatile int status;
    private volatile HttpFields headers = HttpFields.EMPTY;

    @Override
    public void onHandshakeRequest(Request request) {
        request.onResponseHeaders(this::keepHead).onResponseContent((response, content) -> {
            byte[] part = new byte[Math.min(content.remaining(), MAX_BYTES - body.size())];
            content.get(part);
            body.writeBytes(part);
        });
    }

    private void keepHead(Response response) {
        headers = response.getHeaders().asImmutable();
        status = response.getStatus();
    }

    void passOn(org.eclipse.jetty.server.Response response, Callback callback) {
        if (status < HttpStatus.OK_200) {
            response.setStatus(HttpStatus.BAD_GATEWAY_502);
            Content.Sink.write(response, true, "The OpenClaw Gateway did not answer.\n", callback);
            return;
        }
        response.setStatus(status);
        headers.stream().filter(field -> KEPT.contains(field.getHeader())).forEach(response.getHeaders()::add);
        response.write(true, ByteBuffer.wrap(body.toByteArray()), callback);
    }
}
