package dev.workboard.cli.gate;

import dev.workboard.cli.terminal.Terminal;
import dev.workboard.client.Backend;

/**
 * What the followers of one command share: the server, the terminal and the one person at it.
 *
 * @param temporaryServer whether the server runs only while cards are followed, so that nobody else can be waited for
 * @param wayBack the command that takes up following again
 */
record FollowContext(Backend backend, Terminal terminal, Prompt prompt, boolean temporaryServer, String wayBack) {}
