package dev.workboard.cli.backend;

import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Builds the JSON that a command sends to a {@link Backend}. */
public final class Params {
    private Params() {}

    /** Returns a new, empty object to put a call's parameters in. */
    public static ObjectNode params() {
        return JsonNodeFactory.instance.objectNode();
    }
}
