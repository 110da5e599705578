package dev.workboard.workers.isolation;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one isolated process is given.
 *
 * @param folder its workspace, which it may write
 * @param readable what it may read even in a hidden place, such as the objects that its repository borrows
 * @param command its program and arguments; the files that these name are readable
 * @param worker is given if it is a card's worker, and not a setup or a check
 * @param cache the name of its lasting package cache, such as {@code workers/app}. Processes that share a name can
 *     change what the others install. Without a name, all that it downloads is lost when it ends.
 * @param copy a private copy of a lasting cache, which it gets in place of a named one
 */
public record Sandbox(
        Path folder,
        List<Path> readable,
        List<String> command,
        @Nullable Worker worker,
        @Nullable String cache,
        @Nullable CacheCopy copy) {
    /**
     * What only a worker gets.
     *
     * @param url Workboard's address
     * @param agent the name of the coding agent whose settings and provider it gets, if it is one
     * @param sessions where that agent's sessions last from one run to the next. Without it they end with the sandbox.
     */
    public record Worker(
            String url,
            @Nullable String agent,
            @Nullable String model,
            @Nullable Path sessions) {}

    public Sandbox(
            Path folder, List<Path> readable, List<String> command, @Nullable Worker worker, @Nullable String cache) {
        this(folder, readable, command, worker, cache, null);
    }

    /** Names the package cache that a repository's workers share with the setup that runs for them, and never with its checks. */
    public static String cacheOfWorkers(String repository) {
        return "workers/" + repository;
    }

    @Nullable
    String agent() {
        return worker == null ? null : worker.agent;
    }
}
