package dev.workboard.cli.card;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ObjectNode;

/** The option with which a caller shows that a claim is theirs. */
final class ClaimToken {
    @Option(
            names = "--claim-token",
            paramLabel = "TOKEN",
            description = "For an agent key. Default in a worker: its own.")
    @Nullable
    String token;

    ObjectNode addTo(ObjectNode params) {
        return token == null ? params : params.put("token", token);
    }
}
