package dev.workboard.cli;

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
final class McpCommand extends Subcommand {
    @Option(
            names = "--agent",
            paramLabel = "ID",
            description = "The agent that calls them. Default: an agent key's own, or else main.")
    @Nullable
    String agent;

    /** Each call finds its backend anew, so a server may come and go during a session. */
    @Override
    void run() {
        try {
            StdioMcp.serve(System.in, new FileOutputStream(FileDescriptor.out), AllOperations.DECLARED, this::call);
        } catch (IOException e) {
            throw new Problem("The MCP client's pipe broke: " + e.getMessage() + ".", e);
        }
    }

    private McpSchema.CallToolResult call(String tool, JsonNode arguments) {
        try (Backend backend = Backend.of(this::folder, terminal, RemoteBackend.Terms.DEFAULT)) {
            if (backend instanceof LocalBackend) { // waiting with the folder locked would keep everybody else out
                ((ObjectNode) arguments).remove("waitSeconds");
            }
            return McpTools.answer(backend.useTool(tool, agent, arguments).toString());
        } catch (Problem e) {
            return McpTools.refusal(String.valueOf(e.getMessage()), e.details());
        } catch (SetupException | StorageException e) {
            return McpTools.refusal(Failure.unavailable(String.valueOf(e.getMessage())));
        }
    }
}
