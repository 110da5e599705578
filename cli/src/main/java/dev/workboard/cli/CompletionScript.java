package dev.workboard.cli;

import dev.workboard.cli.terminal.Terminal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import picocli.AutoComplete;

/** Writes the completion script for bash and zsh. The build runs it, and puts the script in the release archive. */
public final class CompletionScript {
    private CompletionScript() {}

    /** The only argument is the file to write. */
    public static void main(String[] args) throws IOException {
        Files.writeString(
                Path.of(args[0]), AutoComplete.bash("workboard", Main.commandLine(Terminal.silent(Map.of()))));
    }
}
