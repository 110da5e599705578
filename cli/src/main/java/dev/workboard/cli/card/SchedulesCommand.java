package dev.workboard.cli.card;

import static dev.workboard.cli.backend.Params.params;
import static java.util.stream.Collectors.joining;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.subcommand.ClientCommand;
import dev.workboard.cli.terminal.CommandFailure;
import dev.workboard.cli.terminal.Terminal;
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
import tools.jackson.databind.JsonNode;

/** {@code schedules} does nothing itself, and only groups {@code set}, {@code list} and {@code delete}. */
@Command(
        description = "Set, list and delete schedules, which make a card at set times.",
        synopsisSubcommandLabel = "COMMAND")
public final class SchedulesCommand {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("EEE yyyy-MM-dd HH:mm", Locale.ENGLISH);

    private SchedulesCommand() {}

    public static CommandLine on(Terminal terminal) {
        return new CommandLine(new SchedulesCommand())
                .addSubcommand("set", new Upsert().on(terminal))
                .addSubcommand("list", new ListAll().on(terminal))
                .addSubcommand("delete", new Delete().on(terminal));
    }

    private static List<String> row(JsonNode schedule) {
        ZoneId zone = ZoneId.of(schedule.path("timeZone").asString());
        return List.of(
                schedule.path("id").asString(),
                schedule.path("cron").asString(),
                zone.getId(),
                schedule.at("/card/title").asString(),
                "next "
                        + schedule.path("next")
                                .valueStream()
                                .map(time -> TIME.format(
                                        Instant.ofEpochMilli(time.asLong()).atZone(zone)))
                                .collect(joining(", "))
                        + (schedule.has("skipped")
                                ? ". The last was skipped: "
                                        + schedule.path("skipped").asString()
                                : ""));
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
            JsonNode answer = backend.call(
                    "workboard.schedules.upsert",
                    params().put("id", name)
                            .put("cron", cron)
                            .put("timeZone", zone)
                            .set("card", options.given(backend).put("title", String.join(" ", title))));
            print(answer, () -> terminal.printTable(List.of(row(answer.path("schedule")))));
        }
    }

    @Command(description = "List the schedules with their next firings.")
    static final class ListAll extends ClientCommand {
        @Override
        protected void run(Backend backend) {
            JsonNode answer = backend.call("workboard.schedules.list", params());
            print(
                    answer,
                    () -> terminal.printTable(answer.path("schedules")
                            .valueStream()
                            .map(SchedulesCommand::row)
                            .toList()));
            if (answer.path("hasMore").asBoolean()) {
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
            JsonNode answer = backend.call("workboard.schedules.delete", params().put("id", name));
            if (!answer.path("deleted").asBoolean()) {
                throw new CommandFailure("There is no schedule " + name + ".", null);
            }
            print(answer, () -> terminal.print("Deleted " + name + "."));
        }
    }
}
