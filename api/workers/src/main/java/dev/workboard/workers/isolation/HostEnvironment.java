package dev.workboard.workers.isolation;

import dev.workboard.node.config.HostPaths;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Where the person's tools look for their files, outside the sandbox.
 *
 * @param accountHome the home folder in the passwd file. Java programs use that one, whatever {@code HOME} says.
 */
record HostEnvironment(Map<String, String> environment, Path accountHome) {
    Path home() {
        return folder("HOME", accountHome);
    }

    Path configHome() {
        return folder("XDG_CONFIG_HOME", ".config");
    }

    Path dataHome() {
        return folder("XDG_DATA_HOME", ".local/share");
    }

    /** Returns the place that a variable names, or else the usual one in the home folder. */
    Path folder(String variable, String inHome) {
        return folder(variable, home().resolve(inHome));
    }

    Path folder(String variable, Path usual) {
        String value = environment.getOrDefault(variable, "");
        return value.startsWith("/") ? Path.of(value) : usual;
    }

    /** Returns the real path of a file or folder that exists. */
    static Stream<Path> real(Path path) {
        return HostPaths.resolve(path.toString()).filter(Files::exists).stream();
    }

    /** Returns what a folder holds, and nothing if it is missing or cannot be read. */
    static Stream<Path> children(Path folder) {
        return Stream.ofNullable(folder.toFile().listFiles())
                .flatMap(Arrays::stream)
                .map(File::toPath)
                .sorted();
    }
}
