package dev.workboard.api.socket;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.api.wire.Failure;
import dev.workboard.api.wire.Wire;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicLong;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.websocket.core.CloseStatus;
import org.eclipse.jetty.websocket.core.CoreSession;
import org.eclipse.jetty.websocket.core.Frame;
import org.eclipse.jetty.websocket.core.OpCode;
import org.jspecify.annotations.Nullable;

/** The sending half of a WebSocket. It never blocks: a client that does not read is dropped, not waited for. */
final class Outbox {
    static final int MAX_BUFFERED_BYTES = 32 * 1024 * 1024;

    /** A payload above this size is sent from where it lies, since many connections may share it. */
    private static final int COPY_LIMIT = 64 * 1024;

    private static final byte[] CLOSING_BRACE = {'}'};

    private record Refused(String type, String id, boolean ok, Failure error) {}

    private record Event(
            String type,
            String event,
            Object payload,
            @Nullable Long seq) {}

    private final CoreSession session;
    private final AtomicLong buffered = new AtomicLong();
    private long seq;

    Outbox(CoreSession session) {
        this.session = session;
    }

    void answer(String id, Object payload) {
        byte[] head = ("{\"type\":\"res\",\"id\":" + new String(Wire.write(id), UTF_8) + ",\"ok\":true,\"payload\":")
                .getBytes(UTF_8);
        byte[] body = Wire.write(payload);
        if (body.length > COPY_LIMIT) {
            send(head, body, CLOSING_BRACE);
        } else {
            send(ByteBuffer.allocate(head.length + body.length + 1)
                    .put(head)
                    .put(body)
                    .put(CLOSING_BRACE)
                    .array());
        }
    }

    void refuse(String id, Failure failure) {
        send(Wire.write(new Refused("res", id, false, failure)));
    }

    void challenge(Object payload) {
        send(Wire.write(new Event("event", "connect.challenge", payload, null)));
    }

    synchronized void event(String name, Object payload) {
        send(Wire.write(new Event("event", name, payload, ++seq)));
    }

    /** Sends one message, a frame for each part. */
    private synchronized void send(byte[]... parts) {
        if (buffered.get() > MAX_BUFFERED_BYTES) {
            session.abort();
            return;
        }
        for (int i = 0; i < parts.length; i++) {
            int size = parts[i].length;
            buffered.addAndGet(size);
            Frame frame = new Frame(
                    i == 0 ? OpCode.TEXT : OpCode.CONTINUATION, i == parts.length - 1, ByteBuffer.wrap(parts[i]));
            session.sendFrame(frame, Callback.from(() -> buffered.addAndGet(-size)), false);
        }
    }

    /** Closes after all that was sent before. */
    synchronized void close(int status, String reason) {
        session.sendFrame(CloseStatus.toFrame(status, reason), Callback.NOOP, false);
    }
}
