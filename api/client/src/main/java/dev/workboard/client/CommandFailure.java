package dev.workboard.client;

import dev.workboard.domain.Text;
import dev.workboard.node.wire.Failure;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A command failed, for a reason that the message gives in one line. */
public final class CommandFailure extends RuntimeException {
    private final @Nullable Map<String, Object> details;

    public CommandFailure(String message, @Nullable Throwable cause) {
        this(message, null, cause);
    }

    /** Reports a call that was refused, with the details that say why. */
    public CommandFailure(String message, @Nullable Map<String, Object> details, @Nullable Throwable cause) {
        super(message, cause);
        this.details = details;
    }

    /** Returns the details that hold a refusal's reason. A call that never got an answer counts as unavailable. */
    public Map<String, Object> details() {
        return details != null ? details : Failure.unavailable("").reasonDetails();
    }

    public boolean hasReason(Enum<?> reason) {
        Object given = details().get("reason");
        return Text.word(reason).equals(given instanceof JsonNode word ? word.asString("") : given);
    }
}
