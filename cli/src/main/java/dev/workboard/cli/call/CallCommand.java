package dev.workboard.cli.call;

import static dev.workboard.client.Rpc.params;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.cli.subcommand.ClientCommand;
import dev.workboard.client.Backend;
import dev.workboard.client.CommandFailure;
import dev.workboard.node.wire.Failure;
import dev.workboard.node.wire.Wire;
import dev.workboard.protocol.AllOperations;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

@Command(description = "Call any method or tool, and print its answer as JSON.")
public final class CallCommand extends ClientCommand {
    private static final List<String> CARD_IDS = List.of(
            "id",
            "ids",
            "cardId",
            "parentId",
            "childId",
            "parents",
            "partOf",
            "targetCardId",
            "createdByCardId",
            "createdCardIds");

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
        completeIds(backend, given);
        boolean prefixed = AllOperations.DECLARED.isMethod("workboard." + method);
        terminal.printJson(
                method.startsWith("workboard_") || AllOperations.DECLARED.isTool(method)
                        ? backend.useTool(method, null, given)
                        : backend.call(prefixed ? "workboard." + method : method, given));
    }

    /** Replaces the start of a card's id, as the other commands print it, with the whole id. Any other value is left for the call to judge. */
    private void completeIds(Backend backend, JsonNode given) {
        if (!(given instanceof ObjectNode object)) {
            return;
        }
        boolean idIsOfCard =
                !method.matches(".*((?<!work)board[s_.]|schedule|notif|receipt|attachment(s\\.get|_read)).*");
        for (String name : CARD_IDS) {
            JsonNode value = object.get(name);
            if (value != null && (idIsOfCard || !name.equals("id"))) {
                object.set(
                        name,
                        value.isArray()
                                ? object.arrayNode()
                                        .addAll(value.valueStream()
                                                .map(item -> completed(backend, item))
                                                .toList())
                                : completed(backend, value));
            }
        }
        completeIds(backend, object.path("patch"));
    }

    private static JsonNode completed(Backend backend, JsonNode id) {
        if (!id.isString() || !id.asString().matches("[0-9a-f]{4}[0-9a-f-]{0,31}")) {
            return id;
        }
        try {
            return StringNode.valueOf(
                    backend.toolsOnly()
                            ? backend.cards().idOf(id.asString())
                            : backend.cards().idEvenIfDeleted(id.asString()));
        } catch (CommandFailure unknown) {
            return id;
        }
    }
}
