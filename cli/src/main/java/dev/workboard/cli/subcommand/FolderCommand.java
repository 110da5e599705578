package dev.workboard.cli.subcommand;

import dev.workboard.client.CommandFailure;
import dev.workboard.domain.Refusal;
import dev.workboard.log.Checkpoint;
import dev.workboard.log.Damage;
import dev.workboard.maintenance.progress.ProgressMeter;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.wire.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A command that works on the data folder's files. As that may take long, it shows its progress on a terminal. */
public abstract class FolderCommand extends Subcommand implements ProgressMeter {
    private static final boolean ON_TERMINAL = Boolean.getBoolean("workboard.terminal");
    private static final long REDRAW_NANOS = Duration.ofMillis(200).toNanos();

    private long drawnAt = System.nanoTime();
    private boolean drawn;

    /** Does the command's work, and returns the outcome to tell the user. */
    protected abstract String work() throws IOException;

    /** Returns the file that the user named, if any, so that the message of an I/O error can name it. */
    protected @Nullable Path file() {
        return null;
    }

    protected void tell(String outcome) {
        terminal.print(outcome);
    }

    @Override
    protected final void run() {
        if (needsFolder()) {
            requireLocalFolder();
        }
        String outcome;
        try {
            outcome = work();
        } catch (IOException e) {
            throw new CommandFailure(file() + ": " + DataFolder.why(e) + ".", e);
        } catch (Refusal | Damage | CompletionException e) {
            throw new CommandFailure(
                    e instanceof Damage
                            ? String.valueOf(e.getMessage())
                            : Failure.of(e).message(),
                    e);
        } finally {
            draw("");
        }
        tell(outcome);
    }

    protected void refuseDataFolderFile(Path output) throws IOException {
        if (folder().keeps(output)) {
            throw new CommandFailure(output + " is one of the data folder's own files. Choose another name.", null);
        }
    }

    protected boolean needsFolder() {
        return true;
    }

    @Override
    public synchronized void at(String step, long done, long total) {
        if (ON_TERMINAL && System.nanoTime() - drawnAt > REDRAW_NANOS) {
            drawn = true;
            drawnAt = System.nanoTime();
            draw(step + (total > 0 ? ": " + Math.min(100, 100 * done / total) + "%" : "…"));
        }
    }

    protected synchronized void draw(String line) {
        if (drawn) {
            terminal.err().append("\r\033[K").append(line).flush();
        }
    }

    /** Runs work that cannot say how far it has come, and shows the name of the step meanwhile. */
    protected <T> T withProgress(String step, FileWork<T> work) throws IOException {
        ScheduledExecutorService ticking = Executors.newSingleThreadScheduledExecutor();
        Future<?> ticks = ticking.scheduleWithFixedDelay(() -> at(step, 0, 0), 0, 100, TimeUnit.MILLISECONDS);
        try {
            return work.run();
        } finally {
            ticks.cancel(false);
            ticking.shutdown();
        }
    }

    protected interface FileWork<T> {
        T run() throws IOException;
    }

    protected static String count(long number, String thing) {
        return String.format(Locale.ROOT, "%,d %s%s", number, thing, number == 1 ? "" : "s");
    }

    protected static String head(Checkpoint head) {
        return head.position() + ":" + head.hash();
    }
}
