package dev.workboard.node.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.query.JsonSpool;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicLong;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.websocket.core.CloseStatus;
import org.eclipse.jetty.websocket.core.CoreSession;
import org.eclipse.jetty.websocket.core.Frame;
import org.eclipse.jetty.websocket.core.OpCode;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The sending half of a WebSocket. It never blocks: a client that does not read is dropped, not waited for. */
public final class Outbox {
    public static final int MAX_BUFFERED_BYTES = 32 * 1024 * 1024;

    /**
     * A payload above this size is sent as a frame of its own and not copied, since many connections may share its
     * bytes.
     */
    private static final int COPY_LIMIT = 64 * 1024;

    /** What a waiting frame is taken to cost beside its payload, so that empty ones cannot pile up either. */
    private static final int FRAME_BYTES = 64;

    private static final String REASONS_CAP = "refusal-reasons";

    private static final byte[] CLOSING_BRACE = {'}'};

    private record ErrorFrame(String type, String id, boolean ok, Failure error) {}

    private record EventFrame(
            String type,
            String event,
            Object payload,
            @Nullable Long seq) {}

    private final CoreSession session;
    private final AtomicLong buffered = new AtomicLong();
    private volatile long movedAt;
    private long seq;
    private volatile boolean sendsReasons;

    public Outbox(CoreSession session) {
        this.session = session;
    }

    public void answer(String id, Object payload) {
        byte[] head = ("{\"type\":\"res\",\"id\":" + new String(Wire.write(id), UTF_8) + ",\"ok\":true,\"payload\":")
                .getBytes(UTF_8);
        ByteBuffer body = Wire.buffer(payload);
        if (body.remaining() > COPY_LIMIT || body.isDirect()) {
            send(OpCode.TEXT, ByteBuffer.wrap(head), body, ByteBuffer.wrap(CLOSING_BRACE));
        } else {
            send(ByteBuffer.allocate(head.length + body.remaining() + 1)
                    .put(head)
                    .put(body)
                    .put(CLOSING_BRACE)
                    .array());
        }
    }

    /**
     * Takes note of the {@code caps} in a client's {@code connect}. A refusal has its reason only for a client that asks,
     * because on the socket OpenClaw gives most refusals no {@code details}, and its clients may rely on that.
     */
    public void useCaps(JsonNode caps) {
        sendsReasons = caps.valueStream().anyMatch(cap -> REASONS_CAP.equals(cap.stringValue(null)));
    }

    public void refuse(String id, Failure failure) {
        send(Wire.write(new ErrorFrame("res", id, false, sendsReasons ? failure : failure.withoutReason())));
    }

    public void challenge(Object payload) {
        unnumbered("connect.challenge", payload);
    }

    /** Sends an event without a {@code seq}, so that it does not disturb the numbering of the other events. */
    public void unnumbered(String name, Object payload) {
        send(Wire.write(new EventFrame("event", name, payload, null)));
    }

    /** Passes on a message or control frame from the Gateway unchanged. */
    public void relay(byte opCode, byte[] payload) {
        send(opCode, ByteBuffer.wrap(payload));
    }

    public synchronized void event(String name, Object payload) {
        send(Wire.write(new EventFrame("event", name, payload, ++seq)));
    }

    private void send(byte[] text) {
        send(OpCode.TEXT, ByteBuffer.wrap(text));
    }

    /** Sends one message, a frame for each part. */
    private synchronized void send(byte opCode, ByteBuffer... parts) {
        if (buffered.get() > MAX_BUFFERED_BYTES) {
            session.abort();
            return;
        }
        for (int i = 0; i < parts.length; i++) {
            int size =
                    (parts[i].isDirect() ? Math.min(parts[i].remaining(), JsonSpool.HEAP_BYTES) : parts[i].remaining())
                            + FRAME_BYTES; // an answer that is mapped from disk counts only up to a fixed size
            Runnable release = UnsentAnswers.hold(parts[i]);
            if (buffered.getAndAdd(size) == 0) {
                movedAt = System.nanoTime();
            }
            boolean last = i == parts.length - 1;
            session.sendFrame(
                    new Frame(i == 0 ? opCode : OpCode.CONTINUATION, last, parts[i]),
                    Callback.from(() -> {
                        release.run();
                        sent(size);
                    }),
                    !last);
        }
    }

    private void sent(int size) {
        buffered.addAndGet(-size);
        movedAt = System.nanoTime();
    }

    /**
     * Returns the bytes that wait to be sent if none has left since the given {@link System#nanoTime()}, and otherwise
     * 0.
     */
    public long stalledSince(long moment) {
        return movedAt - moment < 0 ? buffered.get() : 0;
    }

    /** Closes the socket once everything that was queued before has been sent. */
    public synchronized void close(int status, String reason) {
        session.sendFrame(CloseStatus.toFrame(status, reason), Callback.NOOP, false);
    }
}
