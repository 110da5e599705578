package dev.workboard.setup.project;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one tool sets a project up and tests it. The commands are lines for a shell.
 *
 * @param tool its name, such as {@code npm}
 * @param setup is null if the tool needs none
 * @param setupInputs the globs of the files on which the setup depends. There are none if its result cannot be used again.
 * @param test is null if the project has no tests for this tool
 */
record Build(
        String tool,
        @Nullable String setup,
        List<String> setupInputs,
        @Nullable String test) {
    Build(String tool, @Nullable String setup, @Nullable String test) {
        this(tool, setup, List.of(), test);
    }
}
