package dev.workboard.cli.call;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.backend.LocalBackend;
import dev.workboard.cli.backend.RemoteBackend;
import dev.workboard.cli.subcommand.Subcommand;
import dev.workboard.cli.terminal.CommandFailure;
import dev.workboard.node.config.SetupException;
import dev.workboard.node.wire.Failure;
import dev.workboard.protocol.AllOperations;
import dev.workboard.protocol.mcp.McpTools;
import dev.workboard.protocol.mcp.StdioMcp;
import dev.workboard.sql.StorageException;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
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

    /** Each call finds its backend anew, so a server may come and go during a session. */
    @Override
    protected void run() {
        try {
            StdioMcp.serve(System.in, new FileOutputStream(FileDescriptor.out), AllOperations.DECLARED, this::call);
        } catch (IOException e) {
            throw new CommandFailure("The MCP client's pipe broke: " + e.getMessage() + ".", e);
        }
    }

    private McpSchema.CallToolResult call(String tool, JsonNode arguments) {
        try (Backend backend = Backend.of(this::folder, terminal, RemoteBackend.CallOptions.DEFAULT)) {
            // Waiting with the folder locked would keep everybody else out.
            if (backend instanceof LocalBackend) {
                ((ObjectNode) arguments).remove("waitSeconds");
            }
            return McpTools.answer(backend.useTool(tool, agent, arguments).toString());
        } catch (CommandFailure e) {
            return McpTools.refusal(String.valueOf(e.getMessage()), e.details());
        } catch (SetupException | StorageException e) {
            return McpTools.refusal(Failure.unavailable(String.valueOf(e.getMessage())));
        }
    }
}
