package dev.workboard.workers.isolation;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.node.config.HostPaths;
import dev.workboard.node.config.Isolation;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Lays out the files of one sandbox. The machine is read-only, its private places are empty, and what the sandbox needs of them is put back. */
final class Mounts {
    /** Of two rules for one path, the later kind holds. */
    private enum Kind {
        READ,
        HIDE,
        WRITE
    }

    private final Map<Path, Kind> rules = new HashMap<>();
    private final Map<String, String> environment;
    private final Path home;
    private final List<Path> secret;

    /** @param secret what stays hidden even if it lies on the {@code PATH} or is named in the command */
    Mounts(Map<String, String> environment, List<Path> secret) {
        this.environment = environment;
        this.secret = secret.stream().flatMap(Mounts::real).toList();
        home = Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")));
    }

    List<String> argumentsFor(Sandbox sandbox, Isolation settings) throws IOException {
        // The sockets under /run would lead to Docker, to an SSH agent or to the database.
        Stream.concat(
                        Stream.of("/tmp", "/var/tmp", "/run", environment.getOrDefault("TMPDIR", "/tmp"))
                                .map(Path::of),
                        Stream.of(home))
                .forEach(place -> add(place, Kind.HIDE));
        secret.forEach(place -> add(place, Kind.HIDE));
        programs(sandbox.command())
                .filter(path -> real(path).allMatch(real -> secret.stream().noneMatch(real::startsWith)))
                .forEach(path -> add(path, Kind.READ));
        Stream.of("SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS", "CURL_CA_BUNDLE", "JAVA_HOME")
                .map(environment::get)
                .filter(Objects::nonNull)
                .forEach(path -> add(Path.of(path), Kind.READ));
        add(Path.of("/etc/resolv.conf"), Kind.READ);
        sandbox.readable().forEach(path -> add(path, Kind.READ));
        settings.read().forEach(path -> add(Path.of(path), Kind.READ));
        settings.write().forEach(path -> add(Path.of(path), Kind.WRITE));
        if (sandbox.agent() != null) {
            stateOf(sandbox.agent()).forEach(path -> add(path, Kind.WRITE));
        }
        add(sandbox.folder(), Kind.WRITE);
        // The server runs Git in a linked worktree, so the worker must not point this file at a repository of its own.
        if (Files.isRegularFile(sandbox.folder().resolve(".git"), LinkOption.NOFOLLOW_LINKS)) {
            add(sandbox.folder().resolve(".git"), Kind.READ);
        }
        List<String> arguments = new ArrayList<>(List.of("--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"));
        rules.keySet().stream()
                .sorted(Comparator.comparingInt(Path::getNameCount))
                .forEach(path -> arguments.addAll(argumentsFor(path)));
        return arguments;
    }

    private List<String> argumentsFor(Path path) {
        String place = path.toString();
        return switch (requireNonNull(rules.get(path))) {
            case READ -> List.of("--ro-bind", place, place);
            case WRITE -> List.of("--bind", place, place);
            case HIDE -> Files.isDirectory(path) ? List.of("--tmpfs", place) : List.of("--ro-bind", "/dev/null", place);
        };
    }

    private void add(Path path, Kind kind) {
        real(path)
                .filter(real -> real.getNameCount() > 0)
                .forEach(real -> rules.merge(real, kind, BinaryOperator.maxBy(Comparator.naturalOrder())));
    }

    private static Stream<Path> real(Path path) {
        return HostPaths.resolve(path.toString()).filter(Files::exists).stream();
    }

    /** Returns the folders on the {@code PATH}, the packages into which their links lead, and the files that the command names. */
    private Stream<Path> programs(List<String> command) {
        List<Path> hidden = List.copyOf(rules.keySet());
        Stream<Path> installed = Pattern.compile(File.pathSeparator)
                .splitAsStream(environment.getOrDefault("PATH", ""))
                .map(Path::of)
                .flatMap(Mounts::real)
                .filter(folder -> hidden.stream().anyMatch(folder::startsWith))
                .flatMap(folder -> Stream.concat(
                        Stream.of(folder),
                        Arrays.stream(requireNonNullElse(folder.toFile().listFiles(), new File[0]))
                                .map(File::toPath)
                                .filter(Files::isSymbolicLink)
                                .flatMap(Mounts::real)
                                .map(Mounts::packageOf)));
        Stream<Path> named = command.stream()
                .filter(word -> word.startsWith("/"))
                .flatMap(word -> HostPaths.resolve(word).stream())
                .filter(Files::isRegularFile);
        return Stream.concat(installed, named).filter(path -> hidden.stream().anyMatch(path::startsWith));
    }

    /** A program from npm needs the packages beside it. */
    private static Path packageOf(Path program) {
        int modules = program.toString().indexOf("/node_modules/");
        return modules < 0
                ? requireNonNull(program.getParent())
                : Path.of(program.toString().substring(0, modules), "node_modules");
    }

    /** Returns where an agent keeps its settings, its sign-in and its sessions. The folder for sessions is made, so that they can be resumed. */
    private List<Path> stateOf(String agent) throws IOException {
        Path own = switch (agent) {
            case "claude" -> folder("CLAUDE_CONFIG_DIR", ".claude");
            case "codex" -> folder("CODEX_HOME", ".codex");
            case "opencode" -> folder("XDG_DATA_HOME", ".local/share").resolve(agent);
            default -> home.resolve("." + agent);
        };
        return List.of(
                Files.createDirectories(own),
                home.resolve("." + agent + ".json"),
                folder("XDG_CONFIG_HOME", ".config").resolve(agent),
                folder("XDG_STATE_HOME", ".local/state").resolve(agent),
                folder("XDG_CACHE_HOME", ".cache").resolve(agent));
    }

    private Path folder(String variable, String inHome) {
        return home.resolve(environment.getOrDefault(variable, inHome));
    }
}
