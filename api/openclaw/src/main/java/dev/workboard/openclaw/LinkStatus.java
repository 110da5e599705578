package dev.workboard.openclaw;

import dev.workboard.domain.access.Scope;
import dev.workboard.node.wire.Failure;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The state of the link to the Gateway, as {@code status} shows it.
 *
 * @param message what is wrong or missing, and how to put it right
 */
public record LinkStatus(
        State state, @Nullable String url, @Nullable String message, List<String> scopes, List<String> agents) {
    static final LinkStatus UNLINKED = new LinkStatus(State.UNLINKED, null, null, List.of(), List.of());

    public enum State {
        UNLINKED,
        CONNECTED,
        PAIRING,
        REFUSED,
        DOWN
    }

    static LinkStatus connected(Pairing pairing, Set<Scope> scopes) {
        String lack = !Scope.WRITE.within(scopes)
                ? "Without operator.write, no workers run there."
                : !Scope.ADMIN.within(scopes)
                        ? "Without operator.admin, no automation job is run and no silent notice sent. Link with --admin for those."
                        : null;
        return new LinkStatus(
                State.CONNECTED,
                pairing.url(),
                lack,
                scopes.stream().sorted().map(Scope::wireName).toList(),
                pairing.agents().ids());
    }

    static LinkStatus down(Pairing pairing, String reason) {
        return without(State.DOWN, pairing, "The Gateway at " + pairing.url() + " is not connected: " + reason + ".");
    }

    static LinkStatus failed(Pairing pairing, RuntimeException failure) {
        if (!(failure instanceof GatewayRefusal refusal)) {
            return down(pairing, Failure.of(failure).message());
        }
        // The request's id is stripped of special characters, because people paste this command into a shell.
        return refusal.pairingRequest()
                .map(request -> without(
                        State.PAIRING,
                        pairing,
                        "The Gateway must approve this device. Run there: openclaw devices approve "
                                + request.replaceAll("[^\\w-]", "")))
                .orElseGet(() -> without(
                        State.REFUSED,
                        pairing,
                        "The Gateway at " + pairing.url() + " refused the link: " + refusal.getMessage()
                                + ". Link again with its token in --token."));
    }

    private static LinkStatus without(State state, Pairing pairing, String message) {
        return new LinkStatus(
                state, pairing.url(), message, List.of(), pairing.agents().ids());
    }
}
