package dev.workboard.cli.call;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.subcommand.ClientCommand;
import dev.workboard.cli.terminal.CommandFailure;
import dev.workboard.node.wire.Failure;
import dev.workboard.node.wire.Wire;
import dev.workboard.protocol.AllOperations;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(description = "Call any method or tool, and print its answer as JSON.")
public final class CallCommand extends ClientCommand {
    @Parameters(
            index = "0",
            paramLabel = "METHOD",
            description = "Such as cards.block, with or without 'workboard.'; or a tool, such as workboard_heartbeat.")
    String method = "";

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "JSON",
            description = "Its params. A dash reads standard input. Default: {}.")
    String params = "{}";

    @Override
    protected void readInput() {
        params = terminal.textOf(params);
    }

    @Override
    protected void run(Backend backend) {
        JsonNode given;
        try {
            given = Wire.read(params.getBytes(UTF_8));
        } catch (Failure.Rejection e) {
            throw new CommandFailure(Failure.of(e).message(), e);
        }
        if (!method.matches("[\\w.]+")) {
            throw new CommandFailure("unknown method: " + method, null);
        }
        boolean prefixed = AllOperations.DECLARED.isMethod("workboard." + method);
        terminal.printJson(
                method.startsWith("workboard_") || AllOperations.DECLARED.isTool(method)
                        ? backend.useTool(method, null, given)
                        : backend.call(prefixed ? "workboard." + method : method, given));
    }
}
