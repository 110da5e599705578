package dev.workboard.workers.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Unavailable;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.redaction.LeakedText;
import dev.workboard.domain.session.SessionKey;
import dev.workboard.node.config.DataFolder;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Stores the output of a card's latest runs on this node. Of a long output it keeps the end: at least half a megabyte,
 * and at most one.
 */
public final class RunOutput {
    private static final Logger LOG = LoggerFactory.getLogger(RunOutput.class);
    private static final int PART_BYTES = 512 * 1024;
    private static final int RUNS_KEPT = 5;
    private static final String TRANSCRIPT = "_transcript";

    /** The kept output of one run. {@code truncated} says that its start is gone, {@code bytes} is how long all of it was, and {@code isTranscript} that an engine wrote it. */
    public record Kept(String runId, String output, boolean truncated, long bytes, boolean isTranscript) {}

    private final Path folder;

    public RunOutput(DataFolder data, CardId card) {
        folder = data.runs().resolve(SessionKey.part(card.value()));
    }

    /**
     * Returns the cards that have output on this node. Only those whose id is a UUID are found, since any other id may
     * have been altered to make the folder's name.
     */
    public static List<CardId> cardsIn(DataFolder data) {
        return Arrays.stream(requireNonNullElse(data.runs().toFile().list(), new String[0]))
                .filter(name -> name.matches("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"))
                .map(CardId::new)
                .toList();
    }

    /** Returns the output of each run, oldest first. */
    public List<Kept> read() {
        List<Kept> kept = new ArrayList<>();
        for (File run : runs()) {
            List<File> parts = sorted(run);
            ByteArrayOutputStream output = new ByteArrayOutputStream();
            for (File part : parts) {
                try {
                    Files.copy(part.toPath(), output);
                } catch (IOException rotatedAway) {
                    output.reset();
                }
            }
            long cutParts = parts.isEmpty() ? 0 : numberOf(parts.get(0));
            kept.add(new Kept(
                    run.getName().substring(run.getName().indexOf('_') + 1),
                    output.toString(UTF_8),
                    cutParts > 0,
                    cutParts * PART_BYTES + output.size(),
                    !parts.isEmpty() && parts.get(0).getName().endsWith(TRANSCRIPT)));
        }
        return kept;
    }

    /** Masks a secret in all output on this node, and returns how many runs held it. */
    public static int mask(DataFolder data, LeakedText secret) {
        int masked = 0;
        for (File card : requireNonNullElse(data.runs().toFile().listFiles(File::isDirectory), new File[0])) {
            for (File run : sorted(card)) {
                masked += mask(run, secret) ? 1 : 0;
            }
        }
        return masked;
    }

    /** A secret may span two parts. They are overwritten in place and keep their length, since a worker may be appending. */
    private static boolean mask(File run, LeakedText secret) {
        try {
            Map<Path, Integer> lengths = new LinkedHashMap<>();
            ByteArrayOutputStream joined = new ByteArrayOutputStream();
            for (File part : sorted(run)) {
                lengths.put(part.toPath(), (int) Files.copy(part.toPath(), joined));
            }
            byte[] output = joined.toByteArray();
            if (!secret.maskIn(output)) {
                return false;
            }
            ByteArrayInputStream masked = new ByteArrayInputStream(output);
            for (Map.Entry<Path, Integer> part : lengths.entrySet()) {
                Files.write(part.getKey(), masked.readNBytes(part.getValue()), StandardOpenOption.WRITE);
            }
            return true;
        } catch (NoSuchFileException rotatedAway) {
            return mask(run, secret);
        } catch (IOException e) {
            throw new Unavailable("The output in " + run + " could not be rewritten: " + DataFolder.why(e) + ".", e);
        }
    }

    public void delete() {
        runs().forEach(RunOutput::delete);
        delete(folder.toFile());
    }

    private List<File> runs() {
        return sorted(folder.toFile());
    }

    /** Lists the runs of a card, or the parts of a run, by the number with which their names start. */
    private static List<File> sorted(File parent) {
        return Arrays.stream(requireNonNullElse(parent.listFiles((in, name) -> name.matches("\\d+_.*")), new File[0]))
                .sorted(Comparator.comparingLong(RunOutput::numberOf))
                .toList();
    }

    private static long numberOf(File file) {
        return Long.parseLong(file.getName().substring(0, file.getName().indexOf('_')));
    }

    private static void delete(File run) {
        Arrays.stream(requireNonNullElse(run.listFiles(), new File[0])).forEach(File::delete);
        run.delete();
    }

    /**
     * Opens the stream for a run's output, and for a new run deletes the oldest ones. Writing to it never fails, since a worker
     * must not stall because its output cannot be kept.
     */
    public Appender writer(String runId, boolean isTranscript) {
        List<File> earlier = runs();
        Optional<File> begun = earlier.stream()
                .filter(run -> run.getName().endsWith("_" + runId))
                .findFirst();
        if (begun.isPresent()) {
            List<File> parts = sorted(begun.get());
            return new Appender(
                    begun.get().toPath(),
                    isTranscript,
                    parts.isEmpty()
                            ? 0
                            : numberOf(parts.get(parts.size() - 1)) * PART_BYTES
                                    + parts.get(parts.size() - 1).length());
        }
        earlier.stream().limit(Math.max(0, earlier.size() - RUNS_KEPT + 1)).forEach(RunOutput::delete);
        Path run =
                folder.resolve((earlier.isEmpty() ? 0 : numberOf(earlier.get(earlier.size() - 1)) + 1) + "_" + runId);
        run.toFile().mkdirs();
        return new Appender(run, isTranscript, 0);
    }

    /** Adds to one run's output. It holds no file open. */
    public static final class Appender extends OutputStream {
        /** This file says by how many bytes a runner's count is ahead of what was written here. */
        private static final String SKIPPED = "skipped";

        private final Path run;
        private final String ending;
        private long written;
        private long skipped;
        private boolean failed;

        private Appender(Path run, boolean isTranscript, long written) {
            this.run = run;
            this.written = written;
            ending = isTranscript ? TRANSCRIPT : "_output";
            try {
                skipped =
                        Files.exists(run.resolve(SKIPPED)) ? Long.parseLong(Files.readString(run.resolve(SKIPPED))) : 0;
            } catch (IOException | NumberFormatException e) {
                fail(e);
            }
        }

        /** Adds those bytes from an offset on that are new. If some before them never came, it says so in their place. */
        public void writeAt(long offset, byte[] bytes) {
            long missing = offset - written - skipped;
            if (missing > 0) {
                byte[] note = ("\n[" + missing + " bytes of output are not kept here.]\n").getBytes(UTF_8);
                write(note, 0, note.length);
                skipped = offset - written;
                try {
                    Files.writeString(run.resolve(SKIPPED), Long.toString(skipped));
                } catch (IOException e) {
                    fail(e);
                }
            }
            int known = (int) Math.min(bytes.length, Math.max(0, -missing));
            write(bytes, known, bytes.length - known);
        }

        @Override
        public void write(int single) {
            write(new byte[] {(byte) single}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            long part = written / PART_BYTES;
            int fitting = (int) Math.min(length, (part + 1) * PART_BYTES - written);
            if (failed || length == 0) {
                return;
            }
            try {
                if (written % PART_BYTES == 0) {
                    Files.deleteIfExists(run.resolve((part - 2) + ending));
                }
                Files.write(
                        run.resolve(part + ending),
                        Arrays.copyOfRange(bytes, offset, offset + fitting),
                        StandardOpenOption.CREATE,
                        StandardOpenOption.APPEND);
            } catch (IOException e) {
                fail(e);
            }
            written += fitting;
            write(bytes, offset + fitting, length - fitting);
        }

        private void fail(Exception cause) {
            if (!failed) {
                LOG.warn("The output in {} is no longer kept: {}", run, cause.toString());
            }
            failed = true;
        }
    }
}
