package dev.workboard.openclaw.front;

import dev.workboard.node.wire.MessageAssembler;
import java.util.Optional;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.websocket.core.CloseStatus;
import org.eclipse.jetty.websocket.core.CoreSession;
import org.eclipse.jetty.websocket.core.Frame;
import org.eclipse.jetty.websocket.core.FrameHandler;
import org.eclipse.jetty.websocket.core.OpCode;

/**
 * One of a tunnel's two sockets, read a whole message at a time. After each message, it reads no more until
 * {@code session.demand()} is called.
 */
abstract class TunnelEnd implements FrameHandler {
    private final MessageAssembler assembler = new MessageAssembler();
    private byte opCode;

    @SuppressWarnings("NullAway.Init") // Jetty calls onOpen first
    volatile CoreSession session;

    abstract void opened();

    abstract int limit();

    /** Called with each whole message, ping or pong. {@code kind} is its WebSocket opcode. */
    abstract void received(byte kind, byte[] bytes);

    abstract void closed(CloseStatus status);

    @Override
    public final void onOpen(CoreSession opened, Callback callback) {
        session = opened;
        callback.succeeded();
        opened();
    }

    @Override
    public final void onFrame(Frame frame, Callback callback) {
        byte kind = frame.getOpCode();
        if (kind == OpCode.CLOSE) {
            closed(CloseStatus.getCloseStatus(frame));
            callback.succeeded();
        } else if (frame.isControlFrame()) {
            byte[] payload = frame.hasPayload() ? BufferUtil.toArray(frame.getPayload()) : new byte[0];
            callback.succeeded();
            received(kind, payload);
        } else {
            opCode = kind == OpCode.CONTINUATION ? opCode : kind;
            Optional<MessageAssembler.Message> message = assembler.add(frame, limit());
            callback.succeeded();
            message.ifPresentOrElse(this::deliver, session::demand);
        }
    }

    private void deliver(MessageAssembler.Message message) {
        if (message.oversized()) {
            session.close(CloseStatus.MESSAGE_TOO_LARGE, "the message is too large", Callback.NOOP);
        } else {
            received(opCode, message.bytes());
        }
    }

    @Override
    public final void onError(Throwable cause, Callback callback) {
        callback.succeeded(); // the connection is lost, and onClosed follows
    }

    @Override
    public final void onClosed(CloseStatus status, Callback callback) {
        closed(status);
        callback.succeeded();
    }
}
