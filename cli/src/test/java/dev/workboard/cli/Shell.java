package dev.workboard.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.cli.subcommand.Failures;
import dev.workboard.cli.subcommand.Subcommand;
import dev.workboard.cli.terminal.Terminal;
import dev.workboard.client.CommandFailure;
import dev.workboard.node.config.DataFolder;
import dev.workboard.server.Server;
import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Runs the CLI in this process, on one data folder. */
record Shell(Map<String, String> environment) {
    record Result(int exit, String out, String err) {
        String ok() {
            assertThat(exit).as(err).isZero();
            return out;
        }

        JsonNode json() {
            return JsonMapper.shared().readTree(out);
        }

        /** The reason for a failure, which must be one line. */
        String failure() {
            assertThat(exit).isOne();
            assertThat(err).hasLineCount(1);
            return err;
        }
    }

    static Shell on(Path data, String... namesAndValues) {
        Map<String, String> environment =
                new HashMap<>(Map.of("WORKBOARD_DATA", data.toString(), "PATH", System.getenv("PATH")));
        for (int i = 0; i < namesAndValues.length; i += 2) {
            environment.put(namesAndValues[i], namesAndValues[i + 1]);
        }
        return new Shell(environment);
    }

    Result run(String... args) {
        return pipe("", args);
    }

    Result pipe(String input, String... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exit = Main.run(
                new Terminal(
                        environment,
                        new ByteArrayInputStream(input.getBytes(UTF_8)),
                        new PrintWriter(out),
                        new PrintWriter(err)),
                args);
        return new Result(exit, out.toString(), err.toString());
    }

    /** Checks a refusal by its reason, which the command does not print, so that the test does not depend on its wording. */
    void assertRefused(Enum<?> reason, String... args) {
        Object command = Main.commandLine(Terminal.silent(environment), args)
                .parseArgs(args)
                .subcommand()
                .commandSpec()
                .userObject();
        CommandFailure failure = Failures.of((Subcommand) command);
        assertThat(failure.hasReason(reason))
                .as("%s: %s", failure.details(), failure.getMessage())
                .isTrue();
    }

    /** Creates a card, and returns the start of its id. */
    String create(String... args) {
        return run(Stream.concat(Stream.of("create"), Arrays.stream(args)).toArray(String[]::new))
                .ok()
                .substring(0, 8);
    }

    Server serve() {
        return Server.start(
                new Server.Options(DataFolder.open(null, environment), environment, 0, null, InstantSource.system()),
                line -> {});
    }
}
