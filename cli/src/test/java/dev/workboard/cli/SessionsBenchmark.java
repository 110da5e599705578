package dev.workboard.cli;

import dev.workboard.domain.Json;
import dev.workboard.domain.board.BoardId;
import dev.workboard.maintenance.TemporaryFolder;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.Settings;
import dev.workboard.protocol.access.Caller;
import dev.workboard.query.session.PeopleView;
import dev.workboard.server.embedded.EmbeddedNode;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** Compares the first read of a large Sessions board with a read after one changed fact. docs/performance.md says how to run it. */
public final class SessionsBenchmark {
    private static final int SESSIONS = 10_000;
    private static final int ROUNDS = 15;
    private static final BoardId BOARD = new BoardId("sessions");

    private SessionsBenchmark() {}

    public static void main(String[] args) {
        long[] first = new long[ROUNDS];
        long[] again = new long[ROUNDS];
        try (TemporaryFolder scratch = TemporaryFolder.create("workboard-benchmark")) {
            for (int round = 0;
                    round < ROUNDS;
                    round++) { // each opens the folder anew, so that its first read finds nothing cached
                try (EmbeddedNode node =
                        new EmbeddedNode(new DataFolder(scratch.path()), Settings.DEFAULTS, InstantSource.system())) {
                    BiConsumer<String, Object> call = (method, params) -> node.catalog()
                            .call("workboard." + method, Caller.local(), Json.MAPPER.valueToTree(params))
                            .join();
                    if (round == 0) {
                        call.accept("boards.upsert", Map.of("id", BOARD, "kind", "sessions"));
                        call.accept(
                                "sessions.report",
                                Map.of(
                                        "sessions",
                                        IntStream.range(0, SESSIONS)
                                                .mapToObj(n -> session(n, "idle"))
                                                .toList()));
                    }
                    first[round] = read(node);
                    call.accept("sessions.report", Map.of("sessions", List.of(session(round, "active"))));
                    again[round] = read(node);
                }
            }
        }
        Arrays.sort(first);
        Arrays.sort(again);
        System.out.printf(
                "first read %.1f ms, after one changed fact %.1f ms%n",
                first[ROUNDS / 2] / 1e6, again[ROUNDS / 2] / 1e6);
    }

    private static Map<String, Object> session(int n, String run) {
        return Map.of(
                "key",
                "agent:a" + n % 20 + ":chat-" + n,
                "label",
                "Session " + n,
                "run",
                run,
                "pullRequests",
                List.of(),
                "lastMessagePreview",
                "**Step " + n + "** is done; see [the log](https://example.com).");
    }

    private static long read(EmbeddedNode node) {
        long start = System.nanoTime();
        node.queries().sessions(BOARD, PeopleView.EVERYONE, null).join();
        return System.nanoTime() - start;
    }
}
