package dev.workboard.openclaw.front;

import dev.workboard.domain.access.Scope;
import dev.workboard.node.wire.Failure;
import dev.workboard.node.wire.Outbox;
import dev.workboard.node.wire.RequestFault;
import dev.workboard.node.wire.Wire;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Answers the {@code workboard.*} requests of one client that the Gateway has admitted. */
@SuppressWarnings("CollectionUndefinedEquality") // a call is equal only to itself
final class LocalCalls {
    private static final int MAX_IN_FLIGHT = 1024;

    /**
     * The methods that are answered here. The families are listed, so that a new one is refused until it is added. Keys
     * and the link are left out because they would outlive the Gateway's grant, and the event log because it holds more
     * than boards.
     */
    private static final Pattern ABOUT_BOARDS =
            Pattern.compile("workboard\\.(command|(cards|boards|sessionsBoard|notifications)\\..+)");

    private final LocalMethods methods;
    private final LocalMethods.Client client;
    private final Outbox outbox;
    private final Set<CompletableFuture<?>> inFlight = ConcurrentHashMap.newKeySet();
    private volatile boolean ended;

    LocalCalls(LocalMethods methods, LocalMethods.Client client, Outbox outbox) {
        this.methods = methods;
        this.client = client;
        this.outbox = outbox;
    }

    static boolean handles(MessageHeader header) {
        return header.isRequest() && header.method().startsWith("workboard.");
    }

    boolean mayRead() {
        return Scope.READ.within(client.scopes());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // the callback handles both outcomes
    void answer(MessageHeader request, byte[] message) {
        CompletableFuture<?> call = start(request.method(), message);
        inFlight.add(call);
        if (ended) {
            call.cancel(false);
        }
        call.thenAccept(payload -> outbox.answer(request.id(), payload)).whenComplete((sent, failure) -> {
            inFlight.remove(call);
            if (failure != null) {
                outbox.refuse(request.id(), Failure.of(failure));
            }
        });
    }

    private CompletableFuture<?> start(String method, byte[] message) {
        try {
            if (!ABOUT_BOARDS.matcher(method).matches()) {
                throw Failure.forbidden(
                                RequestFault.NOT_THROUGH_GATEWAY,
                                "Only methods about boards are answered through the Gateway. Call this one on Workboard's own port.")
                        .rejection();
            }
            if (message.length > Wire.MAX_REQUEST_BYTES) {
                throw Failure.tooLarge(Wire.MAX_REQUEST_BYTES).rejection();
            }
            if (inFlight.size()
                    >= MAX_IN_FLIGHT) { // not reading on would hold up the client's calls to the Gateway too
                throw Failure.unavailable("Too many calls on this connection are unanswered.")
                        .rejection();
            }
            return methods.call(method, client, Wire.read(message).path("params"));
        } catch (RuntimeException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    /**
     * Cancels the calls that are under way, so that no card is claimed for a client that has gone, or that the Gateway
     * has sent away.
     */
    void end() {
        ended = true;
        inFlight.forEach(call -> call.cancel(false));
    }
}
