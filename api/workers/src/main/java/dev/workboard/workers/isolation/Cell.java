package dev.workboard.workers.isolation;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one isolated process is given.
 *
 * @param folder its workspace, which it may write
 * @param borrowed folders that it may read, such as the objects that its repository borrows
 * @param command its program and arguments; the files that these name are readable
 * @param agent the name of the coding agent whose state and credentials it gets, if it is one
 */
public record Cell(
        Path folder,
        List<Path> borrowed,
        List<String> command,
        @Nullable String agent) {}
