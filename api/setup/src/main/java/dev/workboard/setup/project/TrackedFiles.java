package dev.workboard.setup.project;

import java.util.Arrays;
import java.util.NavigableSet;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.node.MissingNode;

/**
 * The files of a commit, which are all that a clean checkout has.
 *
 * @param paths start at the repository's top
 * @param executable those of the paths that can be run
 * @param reader returns the text at one of the paths
 */
public record TrackedFiles(NavigableSet<String> paths, Set<String> executable, UnaryOperator<String> reader) {
    boolean hasAny(String... wanted) {
        return Arrays.stream(wanted).anyMatch(paths::contains);
    }

    Stream<String> matching(String pattern) {
        return paths.stream().filter(path -> path.matches(pattern));
    }

    /** A missing file is empty. */
    String text(String path) {
        return paths.contains(path) ? reader.apply(path) : "";
    }

    /** A malformed file is empty too. The tool that owns it explains the fault when the setup runs. */
    JsonNode tree(String path, ObjectMapper format) {
        try {
            return format.readTree(text(path));
        } catch (JacksonException malformed) {
            return MissingNode.getInstance();
        }
    }

    /** Returns the command that runs a tracked script, even one that was committed without the right to run. */
    String script(String path) {
        return (executable.contains(path) ? "./" : "sh ") + path;
    }
}
