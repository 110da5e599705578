package dev.workboard.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.cli.agent.AnswerCommand;
import dev.workboard.cli.agent.DoctorCommand;
import dev.workboard.cli.agent.InboxCommand;
import dev.workboard.cli.agent.InitCommand;
import dev.workboard.cli.agent.ResumeCommand;
import dev.workboard.cli.agent.UsageCommand;
import dev.workboard.cli.bench.BenchCommand;
import dev.workboard.cli.call.CallCommand;
import dev.workboard.cli.call.McpCommand;
import dev.workboard.cli.card.BoardsCommand;
import dev.workboard.cli.card.ClaimNextCommand;
import dev.workboard.cli.card.CommentCommand;
import dev.workboard.cli.card.CompleteCommand;
import dev.workboard.cli.card.CreateCommand;
import dev.workboard.cli.card.ListCommand;
import dev.workboard.cli.card.MoveCommand;
import dev.workboard.cli.card.SearchCommand;
import dev.workboard.cli.card.ShowCommand;
import dev.workboard.cli.card.StatsCommand;
import dev.workboard.cli.demo.DemoCommand;
import dev.workboard.cli.dispatch.DispatchCommand;
import dev.workboard.cli.dispatch.ExplainCommand;
import dev.workboard.cli.dispatch.LogsCommand;
import dev.workboard.cli.dispatch.StopCommand;
import dev.workboard.cli.gate.ApproveCommand;
import dev.workboard.cli.gate.AuditCommand;
import dev.workboard.cli.gate.DiffCommand;
import dev.workboard.cli.gate.OverrideCommand;
import dev.workboard.cli.gate.ReceiptCommand;
import dev.workboard.cli.gate.RequestChangesCommand;
import dev.workboard.cli.gate.RunCommand;
import dev.workboard.cli.history.HistoryCommand;
import dev.workboard.cli.history.LogCommand;
import dev.workboard.cli.history.RedactCommand;
import dev.workboard.cli.link.LinkCommand;
import dev.workboard.cli.link.UnlinkCommand;
import dev.workboard.cli.maintenance.BackupCommand;
import dev.workboard.cli.maintenance.ExportCommand;
import dev.workboard.cli.maintenance.ImportCommand;
import dev.workboard.cli.maintenance.RebuildCommand;
import dev.workboard.cli.maintenance.RestoreCommand;
import dev.workboard.cli.maintenance.VerifyCommand;
import dev.workboard.cli.runner.RunnerCommand;
import dev.workboard.cli.server.KeysCommand;
import dev.workboard.cli.server.ReloadCommand;
import dev.workboard.cli.server.ServeCommand;
import dev.workboard.cli.server.StatusCommand;
import dev.workboard.cli.subcommand.Subcommand;
import dev.workboard.cli.terminal.Terminal;
import dev.workboard.node.Version;
import dev.workboard.sql.Database;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The {@code workboard} program. It exits with 0 on success, and with 1 and the reason on standard error otherwise. */
@Command(
        name = "workboard",
        description = "The work queue and system of record for fleets of AI agents.",
        synopsisSubcommandLabel = "COMMAND",
        footer = "%nRun 'workboard COMMAND --help' for a command's options.")
public final class Main {
    /** Makes each command by its name, so that picocli has to inspect only the one that is run. */
    private static final Map<String, Function<Terminal, Object>> COMMANDS = commands();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    private Main() {}

    private static Map<String, Function<Terminal, Object>> commands() {
        Map<String, Function<Terminal, Object>> commands = new LinkedHashMap<>();
        BiConsumer<String, Supplier<Subcommand>> add =
                (name, command) -> commands.put(name, terminal -> command.get().on(terminal));
        add.accept("init", InitCommand::new);
        add.accept("doctor", DoctorCommand::new);
        add.accept("run", RunCommand::new);
        add.accept("serve", ServeCommand::new);
        add.accept("runner", RunnerCommand::new);
        add.accept("demo", DemoCommand::new);
        add.accept("status", StatusCommand::new);
        add.accept("reload", ReloadCommand::new);
        add.accept("list", ListCommand::new);
        add.accept("create", CreateCommand::new);
        add.accept("show", ShowCommand::new);
        add.accept("move", MoveCommand::new);
        add.accept("comment", CommentCommand::new);
        add.accept("link", LinkCommand::new);
        add.accept("unlink", UnlinkCommand::new);
        add.accept("claim-next", ClaimNextCommand::new);
        add.accept("complete", CompleteCommand::new);
        add.accept("dispatch", DispatchCommand::new);
        add.accept("explain", ExplainCommand::new);
        add.accept("logs", LogsCommand::new);
        add.accept("inbox", InboxCommand::new);
        add.accept("answer", AnswerCommand::new);
        add.accept("resume", ResumeCommand::new);
        add.accept("usage", UsageCommand::new);
        add.accept("diff", DiffCommand::new);
        add.accept("approve", ApproveCommand::new);
        add.accept("request-changes", RequestChangesCommand::new);
        add.accept("override", OverrideCommand::new);
        add.accept("receipt", ReceiptCommand::new);
        add.accept("audit", AuditCommand::new);
        add.accept("stop", StopCommand::new);
        add.accept("boards", BoardsCommand::new);
        add.accept("stats", StatsCommand::new);
        add.accept("search", SearchCommand::new);
        add.accept("history", HistoryCommand::new);
        add.accept("log", LogCommand::new);
        add.accept("export", ExportCommand::new);
        add.accept("import", ImportCommand::new);
        add.accept("backup", BackupCommand::new);
        add.accept("restore", RestoreCommand::new);
        add.accept("verify", VerifyCommand::new);
        add.accept("rebuild", RebuildCommand::new);
        add.accept("redact", RedactCommand::new);
        add.accept("bench", BenchCommand::new);
        add.accept("call", CallCommand::new);
        add.accept("mcp", McpCommand::new);
        commands.put("keys", KeysCommand::on);
        return commands;
    }

    public static void main(String[] args) {
        System.exit(run(
                new Terminal(System.getenv(), System.in, writer(FileDescriptor.out), writer(FileDescriptor.err)),
                args));
    }

    /** Builds a parser with only the command that the arguments name, or with all commands if they name none. */
    static CommandLine commandLine(Terminal terminal, String... args) {
        CommandLine cli = new CommandLine(new Main());
        boolean named = args.length > 0 && COMMANDS.containsKey(args[0]);
        COMMANDS.forEach((name, command) -> {
            if (!named || name.equals(args[0])) {
                cli.addSubcommand(name, command.apply(terminal));
            }
        });
        cli.getCommandSpec().version("Workboard " + Version.NUMBER + ", log format " + Database.FORMAT);
        return cli;
    }

    static int run(Terminal terminal, String... args) {
        try {
            int status = commandLine(terminal, args)
                    .setOut(terminal.out())
                    .setErr(terminal.err())
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .setExpandAtFiles(false) // A title may start with @, and is then no file's name.
                    .setParameterExceptionHandler((problem, given) -> {
                        terminal.err().println("workboard: " + problem.getMessage());
                        terminal.err()
                                .println("Try '"
                                        + problem.getCommandLine()
                                                .getCommandSpec()
                                                .qualifiedName() + " --help'.");
                        return 1;
                    })
                    .execute(args.length == 0 ? new String[] {"--help"} : args);
            if (status == 0 && terminal.out().checkError()) {
                terminal.err()
                        .println(
                                "workboard: The output could not be written to its end. Is the disk full, or the pipe closed?");
                return 1;
            }
            return status;
        } finally {
            terminal.out().flush();
            terminal.err().flush();
        }
    }

    private static PrintWriter writer(FileDescriptor stream) {
        return new PrintWriter(new FileOutputStream(stream), false, UTF_8);
    }
}
