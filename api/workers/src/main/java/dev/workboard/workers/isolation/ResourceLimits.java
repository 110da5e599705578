package dev.workboard.workers.isolation;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.workboard.node.config.Isolation;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.slf4j.LoggerFactory;

/**
 * Limits the processes and the memory of a sandbox. A plain user has no control group to put it in, and the kernel's limit on memory holds for
 * each process alone and breaks programs that reserve much. So the whole sandbox is measured, and ended if it is over.
 *
 * @param memoryFolders its folders that are held in memory, such as {@code /tmp}
 */
record ResourceLimits(int tasks, long memoryBytes, List<Path> memoryFolders) {
    private static final Path PRLIMIT = Path.of("/usr/bin/prlimit");
    private static final long MIB = 1 << 20;

    static ResourceLimits of(Isolation settings, List<Path> memoryFolders) throws IOException {
        return new ResourceLimits(
                settings.processes(),
                settings.memoryMb() != null
                        ? settings.memoryMb() * MIB
                        : sum(Path.of("/proc/meminfo"), "MemTotal") * 1024 / 4 * 3,
                memoryFolders);
    }

    /**
     * Returns the words that make the kernel stop a flood of processes before it can be measured. The kernel exempts root, and before Linux 5.14
     * it would count all the user's other processes too.
     */
    List<String> prefix() {
        boolean countsSandboxAlone = !System.getProperty("os.version").matches("([0-4]\\.|5\\.(\\d|1[0-3])\\b).*");
        // The hard limit cannot be raised, so the limit is left as it is if it is lower already.
        return countsSandboxAlone && Files.isExecutable(PRLIMIT)
                ? List.of(
                        "/bin/sh", "-c", PRLIMIT + " --pid $$ --nproc=" + 2 * tasks + " 2>/dev/null; exec \"$@\"", "sh")
                : List.of();
    }

    /** Says which limit some processes are over, if any. */
    Optional<String> exceededBy(List<ProcessHandle> processes) {
        if (total(processes, "status", "Threads") > tasks) {
            return Optional.of("It had more than " + tasks
                    + " processes and threads, and was stopped. The setting isolation.processes allows more.");
        }
        long inFolders = bytesInMemoryFolders(processes);
        // The first sum counts pages that forked processes share once for each. The second is exact, but slow.
        boolean over = inFolders + 1024 * total(processes, "status", "RssAnon|RssShmem") > memoryBytes
                && inFolders + 1024 * total(processes, "smaps_rollup", "Pss_Anon|Pss_Shmem") > memoryBytes;
        return over
                ? Optional.of("It used more than " + memoryBytes / MIB
                        + " MiB of memory, and was stopped. The setting isolation.memoryMb allows more.")
                : Optional.empty();
    }

    private long bytesInMemoryFolders(List<ProcessHandle> processes) {
        return processes.stream()
                .map(process -> "/proc/" + process.pid() + "/root")
                .filter(root -> new File(root + SandboxFiles.ENTER).exists())
                .limit(1)
                .flatMap(root -> memoryFolders.stream().map(folder -> new File(root + folder)))
                .mapToLong(folder -> {
                    // Both are 0 once the process has gone, so in this order the difference is never too large.
                    long free = folder.getFreeSpace();
                    return Math.max(0, folder.getTotalSpace() - free);
                })
                .sum();
    }

    private static long total(List<ProcessHandle> processes, String file, String fields) {
        long total = 0;
        for (ProcessHandle process : processes) {
            try {
                total += sum(Path.of("/proc", Long.toString(process.pid()), file), fields);
            } catch (IOException ended) {
                LoggerFactory.getLogger(ResourceLimits.class).trace("A process ended while it was measured", ended);
            }
        }
        return total;
    }

    private static long sum(Path file, String fields) throws IOException {
        return Pattern.compile("(?m)^(?:" + fields + "):\\s*(\\d+)")
                .matcher(Files.readString(file, ISO_8859_1))
                .results()
                .mapToLong(line -> Long.parseLong(line.group(1)))
                .sum();
    }
}
