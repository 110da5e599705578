package dev.workboard.openclaw;

import dev.workboard.domain.Text;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The Gateway's answer that it will not do something. Any other failure leaves open whether it did. */
final class GatewayRefusal extends RuntimeException {
    private final @Nullable String pairingRequest;

    GatewayRefusal(JsonNode error) {
        super(Text.cut(error.path("message").asString("no reason was given"), 500), null, false, false);
        pairingRequest = error.at("/details/code").asString("").equals("PAIRING_REQUIRED")
                ? error.at("/details/requestId").asString("")
                : null;
    }

    /** The id of the request that an operator of the Gateway must approve first, if that is the reason. */
    Optional<String> pairingRequest() {
        return Optional.ofNullable(pairingRequest);
    }
}
