package dev.workboard.workers.isolation;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.workboard.workers.network.PortForwarder;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The files that Workboard makes for one sandbox. They lie in a private temporary folder, since the path of a socket must be short. */
record SandboxFiles(Path folder) implements Closeable {
    /** Where a sandbox finds those of them that it may read. */
    static final Path INSIDE = Path.of("/run/workboard");

    static final Path ENTER = INSIDE.resolve("enter.sh");

    private static final Path JAVA = Path.of(System.getProperty("java.home"));

    static SandboxFiles create() throws IOException {
        SandboxFiles files = new SandboxFiles(Files.createTempDirectory("workboard-sandbox"));
        files.copyResource(SandboxFiles.class, "enter.sh", "enter.sh");
        return files;
    }

    /** Returns the places that the forwarder needs in order to run. */
    static List<Path> runtime() {
        return List.of(JAVA);
    }

    Path outside(String name) {
        return folder.resolve("shared").resolve(name);
    }

    /** Writes a file, and returns its path in the sandbox. */
    Path write(String name, String text) throws IOException {
        Files.writeString(outside(name), text);
        return INSIDE.resolve(name);
    }

    /** A file keeps these out of the list of processes, which other users can read. */
    void writeVariables(Map<String, String> variables) throws IOException {
        write(
                "variables",
                variables.entrySet().stream()
                        .filter(variable -> variable.getKey().matches("[A-Za-z_]\\w*"))
                        .map(variable -> "export " + variable.getKey() + "="
                                + ShellWords.join(List.of(variable.getValue())) + "\n")
                        .collect(joining()));
    }

    /** The forwarder runs on the server's own Java, so that isolation needs no further program. */
    void addForwarder(String socket, List<String> ports) throws IOException {
        String name = PortForwarder.class.getName();
        copyResource(
                PortForwarder.class, PortForwarder.class.getSimpleName() + ".class", name.replace('.', '/') + ".class");
        List<String> words = new ArrayList<>(
                List.of("exec", "/usr/bin/env", "-i", JAVA.resolve("bin/java").toString()));
        words.addAll(List.of(
                "-Xrs",
                "-Xmx128m",
                "-Xss256k",
                "-Xlog:disable",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData"));
        words.addAll(List.of(
                "-Xms4m", "-cp", INSIDE.toString(), name, INSIDE.resolve(socket).toString()));
        words.addAll(ports);
        write("forwarder", ShellWords.join(words) + "\n");
    }

    private void copyResource(Class<?> beside, String resource, String name) throws IOException {
        Files.createDirectories(outside(name).getParent());
        try (InputStream content = requireNonNull(beside.getResourceAsStream(resource))) {
            Files.copy(content, outside(name));
        }
    }

    @Override
    public void close() throws IOException {
        FolderTree.remove(folder);
    }
}
