package dev.workboard.cli.gate;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.terminal.Terminal;
import tools.jackson.databind.JsonNode;

/**
 * What the followers of one command share: the server, the terminal and the one person at it.
 *
 * @param temporaryServer whether the server runs only while cards are followed, so that nobody else can be waited for
 * @param wayBack the command that takes up following again
 */
record Watch(
        Backend backend, Terminal terminal, JsonNode board, Prompt prompt, boolean temporaryServer, String wayBack) {}
