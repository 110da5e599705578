package dev.workboard.delivery.check;

import static java.util.stream.Collectors.joining;

import dev.workboard.delivery.git.Folders;
import dev.workboard.delivery.worktree.Worktree;
import dev.workboard.node.config.HostPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a check from testing the person's checkout in place of the change. The server's variables may lead there, as those of direnv do, and so
 * may a Python environment in which the project is installed as editable.
 *
 * @param imports the folders of the repository, from its top, that the person's Python imports from
 */
record CheckEnvironment(
        Map<String, String> variables, @Nullable Path checkout, Path worktree, List<String> imports) {
    private static final int PROBE_SECONDS = 10;

    /** An editable install is either an entry of the path, or a finder whose module maps packages to folders. */
    private static final String PROBE = """
            import os, sys
            found = list(sys.path)
            for name, module in list(sys.modules.items()):
                if name.startswith('__editable__'):
                    found += [os.path.dirname(place) for place in getattr(module, 'MAPPING', {}).values()]
            print('\\n'.join(os.path.realpath(place) for place in found if place))
            """;

    /** It asks the person's own Python, and never one that the change could have put on the path. */
    static CheckEnvironment of(Map<String, String> variables, @Nullable Path checkout, Worktree worktree)
            throws IOException {
        Optional<Path> python = Stream.of("python", "python3")
                .flatMap(name -> HostPaths.findProgram(name, variables).stream())
                .findFirst();
        if (checkout == null
                || python.isEmpty()
                || worktree.git().names("ls-files", "-z", "--", "*.py").isEmpty()) {
            return new CheckEnvironment(variables, checkout, worktree.folder(), List.of());
        }
        Path top = checkout.toRealPath();
        List<String> imports = importPath(python.get(), variables, top).stream()
                .map(Path::of)
                .filter(place -> place.startsWith(top) && !place.toString().contains("site-packages"))
                .map(place -> top.relativize(place).toString())
                .distinct()
                .toList();
        return new CheckEnvironment(variables, checkout, worktree.folder(), imports);
    }

    private static List<String> importPath(Path python, Map<String, String> variables, Path checkout)
            throws IOException {
        Path printed = Files.createTempFile("workboard-python", null);
        try {
            // It starts in the checkout, where a version manager finds the project's Python, and imports nothing from
            // there.
            ProcessBuilder builder = new ProcessBuilder(python.toString(), "-c", PROBE)
                    .directory(checkout.toFile())
                    .redirectOutput(printed.toFile())
                    .redirectError(ProcessBuilder.Redirect.DISCARD);
            builder.environment().clear();
            builder.environment().putAll(variables);
            Process process = builder.start();
            process.onExit()
                    .completeOnTimeout(process, PROBE_SECONDS, TimeUnit.SECONDS)
                    .join()
                    .destroyForcibly();
            return Folders.read(printed).lines().toList();
        } finally {
            Files.delete(printed);
        }
    }

    /** Returns the variables that must differ for a command that starts now. A path moves into the worktree once the worktree has it. */
    Map<String, String> redirected() {
        Map<String, String> changed = new TreeMap<>();
        if (checkout != null) {
            variables.forEach((name, value) -> {
                String moved = Stream.of(value.split(":", -1)).map(this::moved).collect(joining(":"));
                if (!moved.equals(value) && !name.matches("(OLD)?PWD|HOME|_")) {
                    changed.put(name, moved);
                }
            });
        }
        String first = imports.stream()
                .map(worktree::resolve)
                .filter(Files::isDirectory)
                .map(Path::toString)
                .collect(joining(":"));
        if (!first.isEmpty()) {
            String rest = changed.getOrDefault("PYTHONPATH", variables.getOrDefault("PYTHONPATH", ""));
            changed.put("PYTHONPATH", rest.isEmpty() ? first : first + ":" + rest);
        }
        return changed;
    }

    private String moved(String entry) {
        String top = String.valueOf(checkout);
        String counterpart =
                entry.equals(top) || entry.startsWith(top + "/") ? worktree + entry.substring(top.length()) : null;
        return counterpart != null && Files.exists(Path.of(counterpart)) ? counterpart : entry;
    }
}
