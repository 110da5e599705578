package dev.workboard.cli.card;

import static dev.workboard.client.Rpc.params;
import static java.util.stream.Collectors.joining;

import dev.workboard.cli.subcommand.ClientCommand;
import dev.workboard.cli.terminal.Terminal;
import dev.workboard.client.Backend;
import dev.workboard.client.CommandFailure;
import dev.workboard.client.Reply;
import dev.workboard.client.Rpcs;
import dev.workboard.query.schedule.ListSchedules;
import dev.workboard.query.schedule.ScheduleView;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code schedules} does nothing itself, and only groups the commands for schedules. */
@Command(
        description = "Set, list, pause and delete schedules, which make a card at set times.",
        synopsisSubcommandLabel = "COMMAND")
public final class SchedulesCommand {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("EEE yyyy-MM-dd HH:mm", Locale.ENGLISH);

    private SchedulesCommand() {}

    public static CommandLine on(Terminal terminal) {
        return new CommandLine(new SchedulesCommand())
                .addSubcommand("set", new Upsert().on(terminal))
                .addSubcommand("list", new ListAll().on(terminal))
                .addSubcommand("pause", new Pause().on(terminal))
                .addSubcommand("resume", new Resume().on(terminal))
                .addSubcommand("delete", new Delete().on(terminal));
    }

    private static List<String> row(ScheduleView schedule) {
        ZoneId zone = ZoneId.of(schedule.timeZone());
        return List.of(
                schedule.id(),
                schedule.cron(),
                zone.getId(),
                schedule.card().title(),
                (schedule.next().isEmpty() ? "paused" : "next ")
                        + schedule.next().stream()
                                .map(time ->
                                        TIME.format(Instant.ofEpochMilli(time).atZone(zone)))
                                .collect(joining(", "))
                        + (schedule.skipped() != null ? ". The last was skipped: " + schedule.skipped() : ""));
    }

    @Command(
            description = "Store a schedule, or replace it. Its cards are ready, and only a running server makes them.")
    static final class Upsert extends ClientCommand {
        @Parameters(index = "0", paramLabel = "NAME", description = "The schedule's name.")
        String name = "";

        @Parameters(index = "1..*", arity = "1..*", paramLabel = "TITLE", description = "The title of its cards.")
        List<String> title = List.of();

        @Option(
                names = "--cron",
                required = true,
                paramLabel = "TIMES",
                description = "Such as '0 9 * * 1-5' or @daily.")
        String cron = "";

        @Option(
                names = "--time-zone",
                paramLabel = "ZONE",
                description = "Such as Europe/Berlin. Default: this machine's.")
        String zone = ZoneId.systemDefault().getId();

        @Mixin
        CardOptions options = new CardOptions();

        @Override
        protected void readInput() {
            options.readInput(terminal);
        }

        @Override
        protected void run(Backend backend) {
            Reply<ScheduleView> answer = backend.call(
                    Rpcs.UPSERT_SCHEDULE,
                    params().put("id", name)
                            .put("cron", cron)
                            .put("timeZone", zone)
                            .set("card", options.given(backend).put("title", String.join(" ", title))));
            print(answer, schedule -> terminal.printTable(List.of(row(schedule))));
        }
    }

    @Command(description = "Have a schedule make no cards until it is resumed.")
    static class Pause extends ClientCommand {
        @Parameters(paramLabel = "NAME", description = "The schedule's name.")
        String name = "";

        boolean pauses() {
            return true;
        }

        @Override
        protected void run(Backend backend) {
            print(
                    backend.call(Rpcs.UPDATE_SCHEDULE, params().put("id", name).put("paused", pauses())),
                    schedule -> terminal.printTable(List.of(row(schedule))));
        }
    }

    @Command(description = "Have a paused schedule make cards again, from its next time on.")
    static final class Resume extends Pause {
        @Override
        boolean pauses() {
            return false;
        }
    }

    @Command(description = "List the schedules with their next firings.")
    static final class ListAll extends ClientCommand {
        @Override
        protected void run(Backend backend) {
            Reply<ListSchedules.Page> answer = backend.call(Rpcs.SCHEDULES, params());
            print(
                    answer,
                    page -> terminal.printTable(
                            page.schedules().stream().map(SchedulesCommand::row).toList()));
            if (answer.value().hasMore()) {
                terminal.report("There are more, which fire later.");
            }
        }
    }

    @Command(description = "Delete a schedule. Its cards stay.")
    static final class Delete extends ClientCommand {
        @Parameters(paramLabel = "NAME", description = "The schedule's name.")
        String name = "";

        @Override
        protected void run(Backend backend) {
            Reply<Boolean> answer = backend.call(Rpcs.DELETE_SCHEDULE, params().put("id", name));
            if (!answer.value()) {
                throw new CommandFailure("There is no schedule " + name + ".", null);
            }
            print(answer, deleted -> terminal.print("Deleted " + name + "."));
        }
    }
}
