package dev.workboard.node;

import dev.workboard.command.Writer;
import dev.workboard.concurrent.Scheduler;
import dev.workboard.node.cluster.Cluster;
import dev.workboard.node.cluster.Topic;
import dev.workboard.projection.Views;
import java.util.concurrent.CompletableFuture;

/** Rewrites the files of the log and the views, so that their unused pages keep no trace of what was redacted. */
public final class Scrubber {
    private final Writer writer;
    private final Topic<String, Boolean> scrubViews;

    private final Scheduler scheduler;

    public Scrubber(Writer writer, Views views, Cluster cluster, Scheduler scheduler) {
        this.scheduler = scheduler;
        this.writer = writer;
        scrubViews = cluster.topic(
                "scrub",
                String.class,
                Boolean.class,
                none -> views.current()
                        .thenApplyAsync(
                                projected -> {
                                    views.scrub();
                                    return true;
                                },
                                scheduler));
    }

    /** Completes when the log, and the views of every node that runs, have been rewritten. */
    public CompletableFuture<?> scrub() {
        return CompletableFuture.runAsync(writer::scrub, scheduler).thenCompose(scrubbed -> scrubViews.askAll(""));
    }
}
