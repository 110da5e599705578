package dev.workboard.cli.gate;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.terminal.Terminal;
import tools.jackson.databind.JsonNode;

/**
 * What the followers of one {@code run} share: the server, the terminal and the one person at it.
 *
 * @param serving whether the server ends with this command, so that nobody else can be waited for
 */
record Watch(Backend backend, Terminal terminal, JsonNode board, boolean serving, TypedLines typed) {}
