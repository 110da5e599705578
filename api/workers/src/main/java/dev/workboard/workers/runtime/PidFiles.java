package dev.workboard.workers.runtime;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Json;
import dev.workboard.domain.card.RunEvent.LaunchAccepted;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;

/**
 * Keeps a file for each running worker, written before it starts, so that the next server can find and end the workers
 * that this one leaves behind.
 */
final class PidFiles {
    private static final Logger LOG = LoggerFactory.getLogger(PidFiles.class);

    /**
     * What one file holds. The start time tells the worker from a later process with the same pid; both are 0 until it
     * has started.
     */
    private record PidFile(LaunchAccepted run, long pid, long startedAt) {}

    private final Path folder;

    PidFiles(Path folder) {
        this.folder = folder;
    }

    void write(LaunchAccepted run, @Nullable ProcessHandle process) throws IOException {
        PidFile file = process == null ? new PidFile(run, 0, 0) : new PidFile(run, process.pid(), startOf(process));
        Files.write(Files.createDirectories(folder).resolve(run.runId()), Json.MAPPER.writeValueAsBytes(file));
    }

    /**
     * Writes the file of a worker that is running already. A failure is only logged, since the worker must be watched
     * either way.
     */
    void writeQuietly(LaunchAccepted run, ProcessHandle process) {
        try {
            write(run, process);
        } catch (IOException e) {
            LOG.warn("The process of the run {} could not be noted: {}", run.runId(), e.toString());
        }
    }

    void delete(String runId) {
        try {
            Files.deleteIfExists(folder.resolve(runId));
        } catch (IOException e) {
            LOG.warn("The note on the run {} could not be removed: {}", runId, e.toString());
        }
    }

    /** Ends the processes of every run that has a file, deletes the files, and returns those runs. */
    List<LaunchAccepted> endAll() {
        return Arrays.stream(requireNonNullElse(folder.toFile().list(), new String[0]))
                .parallel()
                .flatMap(runId -> {
                    Optional<PidFile> file = read(runId);
                    ProcessTree.end(
                            file.filter(known -> known.pid > 0)
                                    .flatMap(known -> ProcessHandle.of(known.pid)
                                            .filter(process -> startOf(process) == known.startedAt))
                                    .orElse(null),
                            runId);
                    delete(runId);
                    return file.map(PidFile::run).stream();
                })
                .toList();
    }

    private Optional<PidFile> read(String runId) {
        try {
            return Optional.of(Json.MAPPER.readValue(folder.resolve(runId), PidFile.class));
        } catch (JacksonException halfWritten) {
            return Optional.empty();
        }
    }

    private static long startOf(ProcessHandle process) {
        return process.info().startInstant().map(Instant::toEpochMilli).orElse(-1L);
    }
}
