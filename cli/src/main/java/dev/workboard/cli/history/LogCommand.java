package dev.workboard.cli.history;

import static dev.workboard.client.Rpc.params;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.cli.subcommand.ClientCommand;
import dev.workboard.cli.subcommand.MomentOption;
import dev.workboard.cli.terminal.EventLine;
import dev.workboard.client.Backend;
import dev.workboard.client.CommandFailure;
import dev.workboard.client.RemoteBackend;
import dev.workboard.client.Reply;
import dev.workboard.client.Rpcs;
import dev.workboard.query.history.EventView;
import dev.workboard.query.history.PointInTime;
import dev.workboard.query.history.ReadEvents;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ObjectNode;

@Command(description = "Show the log's events, oldest first. With --json, one JSON object on each line.")
public final class LogCommand extends ClientCommand {
    @Option(names = "--actor", paramLabel = "ID", description = "Only this operator's, agent's or system's.")
    @Nullable
    String actor;

    @Option(names = "--board", paramLabel = "ID", description = "Only this board's and its cards'.")
    @Nullable
    String board;

    @Option(names = "--type", paramLabel = "A,B", description = "Only these types, such as CardMoved.")
    @Nullable
    String types;

    @Option(names = "--since", paramLabel = "WHEN", description = "From " + MomentOption.FORMS)
    @Nullable
    String since;

    @Option(names = "--until", paramLabel = "WHEN", description = "Up to the same.")
    @Nullable
    String until;

    @Option(
            names = {"-f", "--follow"},
            description = "Go on with new events until interrupted.")
    boolean follow;

    private long position;

    @Override
    protected void run() {
        if (follow && until != null) {
            throw new CommandFailure("--follow goes on for ever, so it takes no --until.", null);
        }
        position = Math.max(0, requireNonNullElse(MomentOption.parse(since).position(), 0L) - 1);
        super.run();
        // With no server to wait on, it polls, and unlocks the folder in between so that others can write.
        while (follow && !terminal.out().checkError()) {
            LockSupport.parkNanos(Duration.ofSeconds(1).toNanos());
            super.run();
        }
    }

    @Override
    protected void run(Backend backend) {
        PointInTime end = MomentOption.parse(until);
        long last = requireNonNullElse(end.position(), Long.MAX_VALUE);
        boolean waits = follow && backend instanceof RemoteBackend;
        ObjectNode params = params().put("limit", 1000)
                .put("actorId", actor)
                .put("boardId", board)
                .put("types", types)
                .put("from", MomentOption.parse(since).time())
                .put("to", end.time())
                .put("waitSeconds", waits ? 30 : 0);
        for (boolean more = true; more && !terminal.out().checkError(); ) {
            Reply<ReadEvents.Page> answer = backend.call(Rpcs.EVENTS, params.put("afterPosition", position));
            ReadEvents.Page page = answer.value();
            for (int index = 0; index < page.events().size(); index++) {
                EventView event = page.events().get(index);
                if (event.position() <= last) {
                    terminal.out()
                            .println(
                                    json
                                            ? answer.json()
                                                    .path("events")
                                                    .get(index)
                                                    .toString()
                                            : EventLine.of(event));
                }
            }
            position = page.position();
            more = waits || (page.hasMore() && position < last);
        }
    }
}
