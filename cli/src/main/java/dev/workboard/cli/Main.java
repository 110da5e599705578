package dev.workboard.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.api.Version;
import dev.workboard.sql.SqliteDatabase;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** {@code workboard}. Exits with 0 on success, and with 1 and the reason on standard error otherwise. */
@Command(
        name = "workboard",
        description = "The work queue and system of record for fleets of AI agents.",
        synopsisSubcommandLabel = "COMMAND",
        footer = "%nRun 'workboard COMMAND --help' for a command's options.")
public final class Main {
    /** By name, so that a call loads and inspects only the one that it runs. */
    private static final Map<String, Supplier<Subcommand>> COMMANDS = commands();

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

    private static Map<String, Supplier<Subcommand>> commands() {
        Map<String, Supplier<Subcommand>> commands = new LinkedHashMap<>();
        commands.put("serve", ServeCommand::new);
        commands.put("list", ListCommand::new);
        commands.put("create", CreateCommand::new);
        commands.put("show", ShowCommand::new);
        commands.put("move", MoveCommand::new);
        commands.put("dispatch", DispatchCommand::new);
        return commands;
    }

    public static void main(String[] args) {
        System.exit(run(new Terminal(System.getenv(), writer(FileDescriptor.out), writer(FileDescriptor.err)), args));
    }

    static int run(Terminal terminal, String... args) {
        CommandLine cli = new CommandLine(new Main());
        boolean named = args.length > 0 && COMMANDS.containsKey(args[0]);
        COMMANDS.forEach((name, command) -> {
            if (!named || name.equals(args[0])) {
                cli.addSubcommand(name, command.get().on(terminal));
            }
        });
        cli.getCommandSpec().version("Workboard " + Version.NUMBER + ", log format " + SqliteDatabase.FORMAT);
        try {
            return cli.setOut(terminal.out())
                    .setErr(terminal.err())
                    .setExpandAtFiles(false) // a title may start with @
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
        } finally {
            terminal.out().flush();
            terminal.err().flush();
        }
    }

    private static PrintWriter writer(FileDescriptor stream) {
        return new PrintWriter(new FileOutputStream(stream), false, UTF_8);
    }
}
