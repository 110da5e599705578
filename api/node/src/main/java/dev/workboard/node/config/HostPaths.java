package dev.workboard.node.config;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Refusal;
import dev.workboard.domain.Text;
import dev.workboard.domain.workspace.WorkspaceAccess;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides whether a path lies within a caller's authority, as the file system would resolve it. */
public final class HostPaths {
    private HostPaths() {}

    public static void require(WorkspaceAccess access, @Nullable String path) {
        if (path != null && !permits(access, path)) {
            throw new Refusal(
                    Refusal.Reason.WORKSPACE,
                    "The path " + Text.cut(path, 200)
                            + " is outside the workspaces that you may use. Choose one inside "
                            + "an agent's configured workspace, or ask an operator with admin scope.");
        }
    }

    public static boolean permits(WorkspaceAccess access, String path) {
        if (access.unrestricted()) {
            return true;
        }
        List<String> roots = requireNonNullElse(access.roots(), List.of());
        return resolve(path)
                .filter(real ->
                        roots.stream().flatMap(root -> resolve(root).stream()).anyMatch(real::startsWith))
                .isPresent();
    }

    /**
     * Returns the real path, following symbolic links as far as the path exists. It is empty if the path is relative or
     * cannot be followed.
     */
    public static Optional<Path> resolve(String path) {
        try {
            Path given = Path.of(path);
            if (!given.isAbsolute()) {
                return Optional.empty();
            }
            Path real = given.getRoot();
            for (Path name : given) {
                real = real.resolve(name).normalize();
                if (Files.exists(real, LinkOption.NOFOLLOW_LINKS)) {
                    real = real.toRealPath();
                }
            }
            return Optional.of(real);
        } catch (IOException | InvalidPathException e) {
            return Optional.empty();
        }
    }

    /** Finds a program as a shell with this environment would. */
    public static Optional<Path> findProgram(String program, Map<String, String> environment) {
        Stream<Path> candidates = program.contains("/")
                ? Stream.of(Path.of(program))
                : Pattern.compile(File.pathSeparator)
                        .splitAsStream(environment.getOrDefault("PATH", ""))
                        .map(folder -> Path.of(folder, program));
        return candidates
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst()
                .map(Path::toAbsolutePath);
    }
}
