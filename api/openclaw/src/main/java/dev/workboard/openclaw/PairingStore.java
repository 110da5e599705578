package dev.workboard.openclaw;

import dev.workboard.domain.Json;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.SetupException;
import dev.workboard.sql.NodeCoordinator;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** Stores the pairing in the data folder, or in the database if that is shared, since any node may come to lead. */
record PairingStore(DataFolder folder, @Nullable NodeCoordinator shared) {
    private static final String NAME = "gateway";

    Optional<Pairing> read() {
        try {
            return (shared == null ? folder.pairing() : shared.secret(NAME))
                    .map(json -> Json.MAPPER.readValue(json, Pairing.class));
        } catch (JacksonException e) {
            throw new SetupException(
                    (shared == null ? folder.pairingFile() : "The row 'gateway' of the table secrets")
                            + " is damaged. Delete it, and run 'workboard link' again.",
                    null);
        }
    }

    /** Stores the pairing. Passing null deletes the stored one. */
    void keep(@Nullable Pairing pairing) {
        String json = pairing == null ? null : Json.MAPPER.writeValueAsString(pairing);
        if (shared != null) {
            shared.keep(NAME, json);
        } else if (json == null) {
            folder.forgetPairing();
        } else {
            folder.keepPairing(json);
        }
    }
}
