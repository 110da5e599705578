package dev.workboard.cli.agent;

import static dev.workboard.cli.backend.Params.params;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.terminal.Terminal;
import dev.workboard.domain.Text;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What a repository's setup and checks gave on its branch's tip.
 *
 * @param obstacle why they could not run
 * @param hooks the checkout's Git hooks that run as checks
 */
record Baseline(@Nullable String obstacle, String commit, List<Step> steps, List<String> hooks) {
    private static final int LONGEST_LINE = 200;

    /** The result of the setup or of one check. */
    record Step(String name, int exitCode, long durationMs, String output) {
        boolean passed() {
            return exitCode == 0;
        }

        String verdict() {
            return passed()
                    ? String.format(Locale.ROOT, "%s passes on the tip, in %.1f s.", name, durationMs / 1000.0)
                    : name + " fails on a clean checkout of the tip, with status " + exitCode + ".";
        }

        /** Returns the last lines that are not blank, without their colours. */
        List<String> endOfOutput(int most) {
            List<String> lines = output.replaceAll("\u001B\\[[\\d;]*[A-Za-z]", "")
                    .lines()
                    .filter(line -> !line.isBlank())
                    .map(line -> Text.cut(line, LONGEST_LINE))
                    .toList();
            return lines.subList(Math.max(0, lines.size() - most), lines.size());
        }
    }

    /** Has the baseline run afresh, and waits for it. It prints the name of each step that it sees begin. */
    static Baseline take(Backend backend, String repository, Terminal terminal) {
        JsonNode answer = ask(backend, repository, true);
        String shown = "";
        while (answer.hasNonNull("running")) {
            String step = answer.path("running").asString();
            if (!step.equals(shown)) {
                terminal.print(repository + ": " + step + " ...");
                terminal.out().flush();
                shown = step;
            }
            answer = ask(backend, repository, false);
        }
        return new Baseline(
                answer.path("obstacle").stringValueOpt().orElse(null),
                answer.at("/baseline/commit").asString(""),
                answer.at("/baseline/checks")
                        .valueStream()
                        .map(check -> new Step(
                                check.path("name").asString(),
                                check.path("exitCode").asInt(),
                                check.path("durationMs").asLong(0),
                                check.path("output").asString("")))
                        .toList(),
                answer.path("hooks").valueStream().map(JsonNode::asString).toList());
    }

    private static JsonNode ask(Backend backend, String repository, boolean again) {
        return backend.call(
                "workboard.repositories.baseline",
                params().put("repository", repository).put("again", again).put("waitSeconds", 1));
    }
}
