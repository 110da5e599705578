package dev.workboard.node;

import dev.workboard.node.config.SetupException;
import dev.workboard.node.wire.Failure;
import dev.workboard.projection.Progress;
import dev.workboard.projection.Views;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Waits for the views when a node opens, since they may have to be built from the whole log. */
public final class ViewsCatchUp {
    private static final int EVENTS_WORTH_REPORTING = 1000;

    private ViewsCatchUp() {}

    /** Returns when the views show the whole log, and reports twice a second while that takes time. */
    public static void await(Views views, Consumer<String> report) {
        awaitCounting(views, (done, total) -> {
            if (total - done > EVENTS_WORTH_REPORTING) {
                report.accept(String.format(Locale.ROOT, "Building the views: %,d of %,d events", done, total));
            }
        });
    }

    /** Waits as {@link #await} does, but reports two numbers: the events that the views show, and those in the log. */
    public static void awaitCounting(Views views, BiConsumer<Long, Long> report) {
        CompletableFuture<Progress> current = views.current();
        while (true) {
            try {
                current.get(500, TimeUnit.MILLISECONDS);
                return;
            } catch (TimeoutException slow) {
                long done = views.progress().position();
                report.accept(done, done + views.lag());
            } catch (ExecutionException | InterruptedException e) {
                throw new SetupException(Failure.of(e).message(), e);
            }
        }
    }
}
