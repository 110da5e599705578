package dev.workboard.workers.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Ends a worker and all that it started: first politely, then by force. */
public final class ProcessTree {
    /** The variable that holds a run's id. It also marks processes that have left the tree, such as daemons. */
    public static final String RUN_ID_VARIABLE = "WORKBOARD_RUN_ID";

    private static final Duration GRACE = Duration.ofSeconds(3);

    private ProcessTree() {}

    public static void end(@Nullable ProcessHandle root, String runId) {
        Set<ProcessHandle> members = members(Stream.ofNullable(root).toList(), runId);
        members.forEach(ProcessHandle::destroy);
        awaitEnd(members);
        for (int round = 0; round < 3 && !members.isEmpty(); round++) { // they may have started others meanwhile
            members = members(members, runId);
            members.forEach(ProcessHandle::destroyForcibly);
            awaitEnd(members);
        }
    }

    private static Set<ProcessHandle> members(Collection<ProcessHandle> known, String runId) {
        Stream<ProcessHandle> marked = ProcessHandle.allProcesses().filter(process -> carries(process, runId));
        return Stream.concat(known.stream(), marked)
                .filter(ProcessTree::running)
                .flatMap(process -> Stream.concat(Stream.of(process), process.descendants()))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /**
     * Whether the process has the run's id in its environment. Only Linux shows that, and only for processes of the
     * same user.
     */
    private static boolean carries(ProcessHandle process, String runId) {
        try {
            return new String(Files.readAllBytes(Path.of("/proc", Long.toString(process.pid()), "environ")), UTF_8)
                    .contains(RUN_ID_VARIABLE + "=" + runId);
        } catch (IOException hidden) {
            return false;
        }
    }

    /** Whether the process still runs. Java counts a zombie as alive, but a zombie has no command line. */
    private static boolean running(ProcessHandle process) {
        return process.isAlive() && process.info().commandLine().isPresent();
    }

    private static void awaitEnd(Set<ProcessHandle> processes) {
        long deadline = System.nanoTime() + GRACE.toNanos();
        while (processes.stream().anyMatch(ProcessTree::running) && System.nanoTime() < deadline) {
            LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
        }
    }
}
