package dev.workboard.cli.server;

import static dev.workboard.client.Rpc.params;
import static java.util.stream.Collectors.joining;

import dev.workboard.cli.subcommand.ClientCommand;
import dev.workboard.cli.terminal.Terminal;
import dev.workboard.client.Backend;
import dev.workboard.client.PlainText;
import dev.workboard.client.Reply;
import dev.workboard.client.Rpcs;
import dev.workboard.domain.access.AccessKey;
import dev.workboard.protocol.key.KeyOperations;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code keys} does nothing itself, and only groups {@code create}, {@code list} and {@code revoke}. */
@Command(description = "Create, list and revoke access keys.", synopsisSubcommandLabel = "COMMAND")
public final class KeysCommand {
    private KeysCommand() {}

    public static CommandLine on(Terminal terminal) {
        return new CommandLine(new KeysCommand())
                .addSubcommand("create", new Create().on(terminal))
                .addSubcommand("list", new ListAll().on(terminal))
                .addSubcommand("revoke", new Revoke().on(terminal));
    }

    @Command(description = "Create a key, and print it. It is never shown again.")
    static final class Create extends ClientCommand {
        @Parameters(paramLabel = "NAME", description = "What the log calls whoever uses it.")
        String name = "";

        @Option(names = "--agent", paramLabel = "ID", description = "An agent key: tools only, as this agent.")
        @Nullable
        String agent;

        @Option(
                names = "--scopes",
                paramLabel = "A,B",
                description = "An operator key: methods only, within read, write, approvals or admin.")
        @Nullable
        String scopes;

        @Option(
                names = "--runner",
                description = "A runner key, for 'workboard runner'. It needs --agents, --checks or both.")
        boolean runner;

        @Option(names = "--agents", paramLabel = "A,B", description = "The agents that the runner may run.")
        @Nullable
        String agents;

        @Option(names = "--checks", description = "The runner may run checks, and the gate believes its results.")
        boolean checks;

        @Option(names = "--boards", paramLabel = "A,B", description = "Limit the key to these boards.")
        @Nullable
        String boards;

        @Override
        protected void run(Backend backend) {
            Reply<KeyOperations.Issued> answer = backend.call(
                    Rpcs.CREATE_KEY,
                    params().put("name", name)
                            .put("agentId", agent)
                            .put("scopes", scopes == null ? null : scopes.replace("operator.", ""))
                            .put("runner", runner)
                            .put("agents", agents)
                            .put("checks", checks)
                            .put("boards", boards)
                            .removeNulls());
            print(answer, issued -> terminal.print(issued.token()));
        }
    }

    @Command(description = "List the valid keys.")
    static final class ListAll extends ClientCommand {
        @Override
        protected void run(Backend backend) {
            print(
                    backend.call(Rpcs.KEYS, params()),
                    keys -> terminal.printTable(keys.stream()
                            .map(key -> List.of(
                                    key.name(),
                                    describe(key),
                                    Instant.ofEpochMilli(key.createdAt())
                                            .truncatedTo(ChronoUnit.SECONDS)
                                            .toString()))
                            .toList()));
        }
    }

    @Command(description = "Revoke a key, and close its connections.")
    static final class Revoke extends ClientCommand {
        @Parameters(paramLabel = "NAME", description = "The key's name.")
        String name = "";

        @Override
        protected void run(Backend backend) {
            print(
                    backend.call(Rpcs.REVOKE_KEY, params().put("name", name)),
                    key -> terminal.print("Revoked " + name + "."));
        }
    }

    private static String describe(AccessKey key) {
        String kind = key.agentId() != null
                ? "agent " + key.agentId()
                : key.runnerAgents() != null
                        ? describeRunner(key.runnerAgents(), key.allowsChecks())
                        : key.scopes().stream().map(PlainText::word).collect(joining(","));
        if (key.session() != null) {
            return kind + " for " + PlainText.oneLine(key.session().person()) + " until "
                    + Instant.ofEpochMilli(key.session().expiresAt()).truncatedTo(ChronoUnit.SECONDS);
        }
        return kind + (key.boards() != null ? " on " + String.join(",", key.boards()) : "");
    }

    private static String describeRunner(List<String> agents, boolean checks) {
        return "runner" + (agents.isEmpty() ? "" : " of " + String.join(",", agents)) + (checks ? " with checks" : "");
    }
}
