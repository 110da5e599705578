package dev.workboard.cli.call;

import dev.workboard.cli.subcommand.Subcommand;
import dev.workboard.client.Backend;
import dev.workboard.client.CommandFailure;
import dev.workboard.client.RemoteBackend;
import dev.workboard.node.config.SetupException;
import dev.workboard.node.config.ToolSet;
import dev.workboard.node.wire.Failure;
import dev.workboard.protocol.AllOperations;
import dev.workboard.protocol.mcp.StdioMcp;
import dev.workboard.sql.StorageException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(description = "Offer the agent tools over MCP on standard input and output.")
public final class McpCommand extends Subcommand {
    @Option(
            names = "--agent",
            paramLabel = "ID",
            description = "The agent that calls them. Default: an agent key's own, or else main.")
    @Nullable
    String agent;

    @Option(
            names = "--tools",
            paramLabel = "SET",
            description = "worker, for only what a worker needs; or all, which is the default.")
    ToolSet tools = ToolSet.ALL;

    /** Each call finds its backend anew, so a server may come and go during a session. */
    @Override
    protected void run() {
        try {
            StdioMcp.serve(
                    System.in,
                    new FileOutputStream(FileDescriptor.out),
                    AllOperations.DECLARED.offering(tools),
                    this::call);
        } catch (IOException e) {
            throw new CommandFailure("The MCP client's pipe broke: " + e.getMessage() + ".", e);
        }
    }

    private CompletableFuture<String> call(String tool, JsonNode arguments, @Nullable CompletableFuture<?> withdrawn) {
        return CompletableFuture.supplyAsync(
                () -> carryOut(tool, arguments, withdrawn).toString(),
                task -> new Thread(task, "workboard-mcp").start());
    }

    private JsonNode carryOut(String tool, JsonNode arguments, @Nullable CompletableFuture<?> withdrawn) {
        try (Backend backend = connector().connect()) {
            if (withdrawn == null) {
                return backend.useTool(tool, agent, arguments);
            }
            if (withdrawn.isDone()) {
                throw new CancellationException();
            }
            // Without a server there is no waiting, since the folder's lock would keep out whoever could add a card.
            return backend instanceof RemoteBackend server
                    ? server.until(withdrawn).useTool(tool, agent, arguments)
                    : backend.useTool(tool, agent, ((ObjectNode) arguments).without("waitSeconds"));
        } catch (CommandFailure e) {
            throw new Failure(400, "workboard_error", String.valueOf(e.getMessage()), e.details(), null).rejection();
        } catch (SetupException | StorageException e) {
            throw Failure.unavailable(String.valueOf(e.getMessage())).rejection();
        }
    }
}
