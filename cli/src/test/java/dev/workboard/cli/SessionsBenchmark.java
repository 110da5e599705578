package dev.workboard.cli;

import dev.workboard.api.Workboard;
import dev.workboard.api.access.Caller;
import dev.workboard.api.catalog.Catalog;
import dev.workboard.api.catalog.Services;
import dev.workboard.api.config.DataFolder;
import dev.workboard.api.config.Settings;
import dev.workboard.api.maintenance.Scratch;
import dev.workboard.command.WriterMonitor;
import dev.workboard.domain.Json;
import dev.workboard.domain.board.BoardId;
import dev.workboard.query.session.PeopleView;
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
        try (Scratch scratch = Scratch.create("workboard-benchmark")) {
            for (int round = 0;
                    round < ROUNDS;
                    round++) { // each opens the folder anew, so that its first read finds nothing cached
                try (Workboard workboard = new Workboard(
                                new DataFolder(scratch.path()),
                                Settings.DEFAULTS,
                                InstantSource.system(),
                                WriterMonitor.NONE);
                        Services services = Services.offline(workboard)) {
                    BiConsumer<String, Object> call = (method, params) -> new Catalog(services)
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
                    first[round] = read(workboard);
                    call.accept("sessions.report", Map.of("sessions", List.of(session(round, "active"))));
                    again[round] = read(workboard);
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

    private static long read(Workboard workboard) {
        long start = System.nanoTime();
        workboard.queries().sessions(BOARD, PeopleView.EVERYONE, null).join();
        return System.nanoTime() - start;
    }
}
