package dev.workboard.cli.subcommand;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.workboard.client.CommandFailure;

/** Runs a command without the handling that turns its failure into a line of text. */
public final class Failures {
    private Failures() {}

    public static CommandFailure of(Subcommand command) {
        return requireNonNull(catchThrowableOfType(CommandFailure.class, command::run), "The command succeeded.");
    }
}
