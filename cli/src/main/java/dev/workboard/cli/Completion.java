package dev.workboard.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import picocli.AutoComplete;

/** Writes the completion script for bash and zsh, for the build. */
public final class Completion {
    private Completion() {}

    /** The one argument is the file. */
    public static void main(String[] args) throws IOException {
        Files.writeString(
                Path.of(args[0]), AutoComplete.bash("workboard", Main.commandLine(Terminal.silent(Map.of()))));
    }
}
