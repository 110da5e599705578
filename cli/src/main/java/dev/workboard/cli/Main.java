package dev.workboard.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.cli.terminal.Terminal;
import dev.workboard.domain.Json;
import dev.workboard.node.Version;
import dev.workboard.sql.Database;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.CompletableFuture;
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

    public static void main(String[] args) {
        // Of these types only a date is needed, and picocli would load the classes of all.
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
        System.exit(run(
                new Terminal(System.getenv(), System.in, writer(FileDescriptor.out), writer(FileDescriptor.err)),
                args));
    }

    /** Builds a parser with only the command that the arguments name, or with all commands if they name none. */
    static CommandLine commandLine(Terminal terminal, String... args) {
        CommandLine cli = new CommandLine(new Main());
        List<Commands.Named> all =
                Commands.JOBS.stream().flatMap(job -> job.commands().stream()).toList();
        List<Commands.Named> named = all.stream()
                .filter(command -> args.length > 0 && command.name().equals(args[0]))
                .toList();
        cli.getHelpSectionMap().put(CommandLine.Model.UsageMessageSpec.SECTION_KEY_COMMAND_LIST_HEADING, help -> "");
        cli.getHelpSectionMap().put(CommandLine.Model.UsageMessageSpec.SECTION_KEY_COMMAND_LIST, Commands::help);
        (named.isEmpty() ? all : named)
                .forEach(command ->
                        cli.addSubcommand(command.name(), command.make().apply(terminal)));
        cli.registerConverter(LocalDate.class, LocalDate::parse);
        cli.getCommandSpec().version("Workboard " + Version.NUMBER + ", log format " + Database.FORMAT);
        return cli;
    }

    static int run(Terminal terminal, String... args) {
        try {
            // Nearly every command needs JSON, whose set-up takes as long as the parser's. So the two go side by side.
            CompletableFuture<String> json = CompletableFuture.supplyAsync(
                    () -> Json.MAPPER.readTree("{}").toString(), task -> new Thread(task, "workboard-json").start());
            CommandLine cli = commandLine(terminal, args);
            json.join();
            int status = cli.setOut(terminal.out())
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
