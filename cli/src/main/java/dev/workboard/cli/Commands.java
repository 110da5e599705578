package dev.workboard.cli;

import static java.util.stream.Collectors.joining;

import dev.workboard.cli.agent.AnswerCommand;
import dev.workboard.cli.agent.DoctorCommand;
import dev.workboard.cli.agent.InboxCommand;
import dev.workboard.cli.agent.InitCommand;
import dev.workboard.cli.agent.ResumeCommand;
import dev.workboard.cli.agent.ScorecardCommand;
import dev.workboard.cli.agent.UsageCommand;
import dev.workboard.cli.call.CallCommand;
import dev.workboard.cli.call.McpCommand;
import dev.workboard.cli.card.ArchiveCommand;
import dev.workboard.cli.card.AssignCommand;
import dev.workboard.cli.card.BlockCommand;
import dev.workboard.cli.card.BoardsCommand;
import dev.workboard.cli.card.ClaimNextCommand;
import dev.workboard.cli.card.CommentCommand;
import dev.workboard.cli.card.CompleteCommand;
import dev.workboard.cli.card.CreateCommand;
import dev.workboard.cli.card.EditCommand;
import dev.workboard.cli.card.HeartbeatCommand;
import dev.workboard.cli.card.ListCommand;
import dev.workboard.cli.card.MoveCommand;
import dev.workboard.cli.card.PromoteCommand;
import dev.workboard.cli.card.ReleaseCommand;
import dev.workboard.cli.card.SchedulesCommand;
import dev.workboard.cli.card.SearchCommand;
import dev.workboard.cli.card.ShowCommand;
import dev.workboard.cli.card.StatsCommand;
import dev.workboard.cli.card.UnblockCommand;
import dev.workboard.cli.dispatch.DispatchCommand;
import dev.workboard.cli.dispatch.ExplainCommand;
import dev.workboard.cli.dispatch.LogsCommand;
import dev.workboard.cli.dispatch.SteerCommand;
import dev.workboard.cli.dispatch.StopCommand;
import dev.workboard.cli.gate.ApproveCommand;
import dev.workboard.cli.gate.AuditCommand;
import dev.workboard.cli.gate.CheckoutCommand;
import dev.workboard.cli.gate.DiffCommand;
import dev.workboard.cli.gate.FollowCommand;
import dev.workboard.cli.gate.OverrideCommand;
import dev.workboard.cli.gate.ReceiptCommand;
import dev.workboard.cli.gate.RecheckCommand;
import dev.workboard.cli.gate.RequestChangesCommand;
import dev.workboard.cli.gate.RevertCommand;
import dev.workboard.cli.gate.RunCommand;
import dev.workboard.cli.gate.SubmitCommand;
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
import dev.workboard.cli.runner.DrainCommand;
import dev.workboard.cli.runner.RunnerCommand;
import dev.workboard.cli.server.BenchCommand;
import dev.workboard.cli.server.DemoCommand;
import dev.workboard.cli.server.KeysCommand;
import dev.workboard.cli.server.LoginCommand;
import dev.workboard.cli.server.LogoutCommand;
import dev.workboard.cli.server.ReloadCommand;
import dev.workboard.cli.server.ServeCommand;
import dev.workboard.cli.server.StatusCommand;
import dev.workboard.cli.server.WebhooksCommand;
import dev.workboard.cli.subcommand.Subcommand;
import dev.workboard.cli.terminal.Terminal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import picocli.CommandLine;

/** Lists every command under the job that it serves, in the order of the help. */
final class Commands {
    /** A command is made only by its name, so that picocli has to inspect only the one that is run. */
    record Named(String name, Function<Terminal, Object> make) {}

    record Job(String heading, List<Named> commands) {}

    static final List<Job> JOBS = List.of(
            new Job(
                    "Start",
                    List.of(
                            command("init", InitCommand::new),
                            command("doctor", DoctorCommand::new),
                            command("run", RunCommand::new),
                            command("follow", FollowCommand::new),
                            command("serve", ServeCommand::new),
                            command("demo", DemoCommand::new))),
            new Job(
                    "Plan work",
                    List.of(
                            command("create", CreateCommand::new),
                            command("edit", EditCommand::new),
                            command("list", ListCommand::new),
                            command("show", ShowCommand::new),
                            command("search", SearchCommand::new),
                            command("move", MoveCommand::new),
                            command("assign", AssignCommand::new),
                            command("promote", PromoteCommand::new),
                            command("archive", ArchiveCommand::new),
                            command("comment", CommentCommand::new),
                            command("link", LinkCommand::new),
                            command("unlink", UnlinkCommand::new),
                            command("boards", BoardsCommand::new),
                            group("schedules", SchedulesCommand::on),
                            command("import", ImportCommand::new))),
            new Job(
                    "Work on a card",
                    List.of(
                            command("claim-next", ClaimNextCommand::new),
                            command("heartbeat", HeartbeatCommand::new),
                            command("complete", CompleteCommand::new),
                            command("block", BlockCommand::new),
                            command("release", ReleaseCommand::new))),
            new Job(
                    "Steer agents",
                    List.of(
                            command("inbox", InboxCommand::new),
                            command("answer", AnswerCommand::new),
                            command("unblock", UnblockCommand::new),
                            command("explain", ExplainCommand::new),
                            command("dispatch", DispatchCommand::new),
                            command("logs", LogsCommand::new),
                            command("steer", SteerCommand::new),
                            command("stop", StopCommand::new),
                            command("resume", ResumeCommand::new),
                            command("usage", UsageCommand::new),
                            command("scorecard", ScorecardCommand::new),
                            command("stats", StatsCommand::new))),
            new Job(
                    "Review changes",
                    List.of(
                            command("diff", DiffCommand::new),
                            command("approve", ApproveCommand::new),
                            command("request-changes", RequestChangesCommand::new),
                            command("checkout", CheckoutCommand::new),
                            command("submit", SubmitCommand::new),
                            command("revert", RevertCommand::new),
                            command("recheck", RecheckCommand::new),
                            command("override", OverrideCommand::new),
                            command("receipt", ReceiptCommand::new),
                            command("audit", AuditCommand::new))),
            new Job(
                    "Read the record",
                    List.of(
                            command("history", HistoryCommand::new),
                            command("log", LogCommand::new),
                            command("export", ExportCommand::new),
                            command("verify", VerifyCommand::new),
                            command("redact", RedactCommand::new))),
            new Job(
                    "Operate",
                    List.of(
                            command("status", StatusCommand::new),
                            command("reload", ReloadCommand::new),
                            command("login", LoginCommand::new),
                            command("logout", LogoutCommand::new),
                            group("keys", KeysCommand::on),
                            command("runner", RunnerCommand::new),
                            command("drain", DrainCommand::new),
                            group("webhooks", WebhooksCommand::on),
                            command("backup", BackupCommand::new),
                            command("restore", RestoreCommand::new),
                            command("rebuild", RebuildCommand::new),
                            command("bench", BenchCommand::new))),
            new Job("Connect programs", List.of(command("call", CallCommand::new), command("mcp", McpCommand::new))));

    private Commands() {}

    private static Named command(String name, Supplier<Subcommand> command) {
        return new Named(name, terminal -> command.get().on(terminal));
    }

    private static Named group(String name, Function<Terminal, Object> group) {
        return new Named(name, group);
    }

    /** Draws the list of commands for {@code --help}. */
    static String help(CommandLine.Help help) {
        return JOBS.stream()
                .map(job -> {
                    Map<String, CommandLine.Help> listed = new LinkedHashMap<>();
                    job.commands.forEach(command ->
                            listed.put(command.name, help.subcommands().get(command.name)));
                    return "\n" + job.heading + ":\n" + help.commandList(listed);
                })
                .collect(joining());
    }
}
