package dev.workboard.workers.isolation;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/** The mounts of one sandbox, over a machine that is read-only. A mount holds for all below it, until a deeper one. */
final class Mounts {
    /** Linux follows no more links than this in one path. */
    private static final int MOST_LINKS = 40;

    /** Of two mounts for one place, the later kind holds. */
    enum Kind {
        READ,
        HIDE,
        /** A folder of the sandbox's own stands in the place of a hidden one. */
        REPLACE,
        WRITE
    }

    private record Mount(Kind kind, Path source) {}

    private final Map<Path, Mount> mounts = new HashMap<>();
    private final Map<Path, Path> links = new HashMap<>();

    /** Mounts a file or folder at its own place, if it exists. The links on the way to it work in the sandbox too. */
    void add(Path path, Kind kind) throws IOException {
        Optional<Path> real = HostEnvironment.real(path)
                .filter(place -> place.getNameCount() > 0)
                .findAny();
        if (real.isPresent()) {
            mounts.merge(
                    real.get(), new Mount(kind, real.get()), BinaryOperator.maxBy(Comparator.comparing(Mount::kind)));
            addLinksTo(path);
        }
    }

    /** Mounts something else at a place, which must either exist in the sandbox or lie in a hidden folder. */
    void substitute(Path place, Path source, Kind kind) {
        mounts.put(place, new Mount(kind, source));
    }

    /** Makes the links on the way to a path work, although they may lie in hidden folders. */
    void addLinksTo(Path path) throws IOException {
        follow(Path.of("/"), path, 0);
    }

    private Path follow(Path from, Path path, int depth) throws IOException {
        Path place = path.isAbsolute() ? Path.of("/") : from;
        for (Path name : path) {
            Path next = place.resolve(name).normalize();
            if (depth < MOST_LINKS && Files.isSymbolicLink(next)) {
                Path target = Files.readSymbolicLink(next);
                links.put(next, target);
                next = follow(place, target, depth + 1);
            }
            place = next;
        }
        return place;
    }

    boolean hides(Path place) {
        return Stream.iterate(place, above -> above != null, Path::getParent)
                .flatMap(above -> Stream.ofNullable(mounts.get(above)))
                .findFirst()
                .filter(mount -> mount.kind() == Kind.HIDE || mount.kind() == Kind.REPLACE)
                .isPresent();
    }

    /** Whether the place lies in a hidden folder, and nothing is mounted or linked there yet. */
    boolean isVacant(Path place) {
        return hides(place)
                && mounts.keySet().stream().noneMatch(other -> other.startsWith(place))
                && links.keySet().stream().noneMatch(link -> link.startsWith(place) || place.startsWith(link));
    }

    /** Returns the folders that start empty and are held in memory. */
    List<Path> inMemory() {
        return Stream.concat(
                        Stream.of(Path.of("/dev")),
                        mounts.keySet().stream()
                                .filter(place ->
                                        requireNonNull(mounts.get(place)).kind() == Kind.HIDE
                                                && Files.isDirectory(place)))
                .toList();
    }

    /** Returns bubblewrap's arguments. Paths sort after the folders that hold them, which is the order that it needs. */
    List<String> arguments() {
        Map<Path, List<String>> steps = new TreeMap<>();
        links.forEach((link, target) -> {
            if (hides(link)) {
                steps.put(link, List.of("--symlink", target.toString(), link.toString()));
            }
        });
        mounts.forEach((place, mount) -> steps.put(place, argumentsFor(place, mount)));
        List<String> arguments = new ArrayList<>(List.of("--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"));
        steps.values().forEach(arguments::addAll);
        return arguments;
    }

    private static List<String> argumentsFor(Path place, Mount mount) {
        return switch (mount.kind()) {
            case READ -> List.of("--ro-bind", mount.source().toString(), place.toString());
            case WRITE, REPLACE -> List.of("--bind", mount.source().toString(), place.toString());
            case HIDE ->
                Files.isDirectory(place)
                        ? List.of("--tmpfs", place.toString())
                        : List.of("--ro-bind", "/dev/null", place.toString());
        };
    }
}
