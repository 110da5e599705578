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
 * @param agent the name of the coding agent whose state and credentials it gets, if it is one
 * @param cache the name of its lasting package cache, such as {@code workers/app}. Processes that share a name can
 *     change what the others install. Without a name, all that it downloads is lost when it ends.
 * @param copy a private copy of a lasting cache, which it gets in place of a named one
 */
public record Sandbox(
        Path folder,
        List<Path> readable,
        List<String> command,
        @Nullable String agent,
        @Nullable String cache,
        @Nullable CacheCopy copy) {
    public Sandbox(
            Path folder, List<Path> readable, List<String> command, @Nullable String agent, @Nullable String cache) {
        this(folder, readable, command, agent, cache, null);
    }
}
