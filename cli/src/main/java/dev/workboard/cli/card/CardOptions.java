package dev.workboard.cli.card;

import static dev.workboard.client.Rpc.params;

import dev.workboard.cli.terminal.Terminal;
import dev.workboard.client.Backend;
import dev.workboard.client.CommandFailure;
import dev.workboard.domain.Json;
import dev.workboard.domain.Refusal;
import dev.workboard.maintenance.importing.DateParser;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ObjectNode;

/** The options that describe a card, for the commands that make or change one. */
public final class CardOptions {
    @Option(names = "--notes", paramLabel = "TEXT", description = "What is to be done. A dash reads standard input.")
    @Nullable
    String notes;

    @Option(
            names = "--priority",
            paramLabel = "PRIORITY",
            description = "low, normal, high or urgent. A new card is normal.")
    @Nullable
    String priority;

    @Option(names = "--agent", paramLabel = "ID", description = "The agent that should do it.")
    @Nullable
    String agent;

    @Option(
            names = "--board",
            paramLabel = "ID",
            description = "A new card is on the board of its epic, or else on default.")
    @Nullable
    String board;

    @Option(names = "--labels", paramLabel = "A,B", description = "Labels, separated by commas.")
    @Nullable
    String labels;

    @Option(names = "--skills", paramLabel = "A,B", description = "The skills that its worker needs.")
    @Nullable
    String skills;

    @Option(names = "--part-of", paramLabel = "CARD", description = "The card that it is a part of.")
    @Nullable
    String partOf;

    @Option(names = "--workspace", paramLabel = "FOLDER", description = "The folder in which its worker runs.")
    @Nullable
    Path workspace;

    @Option(
            names = {"--scheduled-at", "--at"},
            paramLabel = "WHEN",
            description = "Do not start it before this date or time, such as 2027-03-14 or 2027-03-14T09:00.")
    @Nullable
    String scheduledAt;

    public void readInput(Terminal terminal) {
        notes = notes == null ? null : terminal.textOf(notes);
    }

    /** Returns the fields that were given. An empty text clears its field. */
    public ObjectNode given(Backend backend) {
        ObjectNode fields = params().put("notes", notes)
                .put("priority", priority)
                .put("agentId", agent)
                .put("boardId", board)
                .put("skills", skills)
                .put(
                        "partOf",
                        partOf == null || partOf.isEmpty()
                                ? partOf
                                : backend.cards().idOf(partOf));
        if (labels != null) {
            fields.set(
                    "labels",
                    Json.MAPPER.valueToTree(
                            Pattern.compile(",").splitAsStream(labels).toList()));
        }
        if (workspace != null) {
            fields.putObject("workspace")
                    .put("kind", "dir")
                    .put("path", workspace.toAbsolutePath().normalize().toString());
        }
        try {
            return scheduledAt == null
                    ? fields.removeNulls()
                    : fields.removeNulls()
                            .put(
                                    "scheduledAt",
                                    scheduledAt.isEmpty() ? null : Long.valueOf(DateParser.parse(scheduledAt)));
        } catch (Refusal e) {
            throw new CommandFailure(e.getMessage(), e);
        }
    }
}
