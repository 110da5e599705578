package dev.workboard.workers.dispatch;

import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the scripted worker, {@code worker.sh}, leaves behind. */
record Workers(Path traces) {
    static final String COMMAND =
            "sh '" + Path.of("src/test/resources/worker.sh").toAbsolutePath() + "'";

    Map<String, String> settings(String... more) {
        Map<String, String> settings =
                new HashMap<>(Map.of("WORKBOARD_RUNTIME_COMMAND", COMMAND, "TRACES", traces.toString()));
        for (int i = 0; i < more.length; i += 2) {
            settings.put(more[i], more[i + 1]);
        }
        return settings;
    }

    /** The lines of a trace, once it is there. */
    List<String> trace(String card, String kind) {
        Path file = traces.resolve(card + "." + kind);
        return await().ignoreExceptions().until(() -> Files.readAllLines(file), lines -> !lines.isEmpty());
    }

    /** The processes of a hanging worker. */
    List<ProcessHandle> tree(String card) {
        List<ProcessHandle> tree = Arrays.stream(trace(card, "pids").get(0).split(" "))
                .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)).stream())
                .toList();
        assertThat(tree).hasSize(3);
        return tree;
    }

    static boolean gone(ProcessHandle process) {
        return !process.isAlive() || process.info().commandLine().isEmpty();
    }
}
